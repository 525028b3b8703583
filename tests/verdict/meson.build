verdict = executable('verdict', 'limits.c', 'stalls.c', 'verdict.c',
  dependencies: harness_dep)

foreach group : ['limits', 'stalls']
  test('verdict-' + group, verdict, args: group, env: test_env,
    suite: 'verdict', timeout: 300)
endforeach
