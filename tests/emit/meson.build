foreach name, more : {
  'messages': [],
  'element': [],
  'control': ['branch.c'],
  'files': [],
}
  test(name, executable(name, name + '.c', more, dependencies: support_dep),
    depends: plugin, env: test_env, suite: ['emit', 'threads'], timeout: 180)
endforeach

test('memory', executable('soak', 'soak.c', 'branch.c', dependencies: support_dep),
  depends: plugin, env: test_env, suite: 'soak', timeout: 3600)

player = executable('player', 'player.c', dependencies: gst_dep)

process_env = test_env
process_env.set('GST_PROFILE_PLAYER', player.full_path())
process_env.set('GST_PROFILE_SANITIZER', get_option('b_sanitize'))
test('process', find_program('python3'), args: files('test_process.py'),
  depends: [plugin, command, player],
  env: process_env, suite: 'emit', timeout: 300)

process_env.set('GST_PROFILE_STARTS', '500')
test('late-hooks', find_program('python3'),
  args: [files('test_process.py'), '-k', 'test_hooks_added'],
  depends: [plugin, command, player],
  env: process_env, suite: 'soak', timeout: 1800)
