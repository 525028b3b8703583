test('comparison',
  executable('comparison', 'comparison.c', dependencies: test_deps),
  env: test_env, suite: 'diff')
test('command', python, args: files('test_diff.py'),
  kwargs: as_user, suite: 'diff')
