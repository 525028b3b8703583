test('recorder',
  executable('recorder', 'recorder.c', dependencies: [test_deps, live_dep]),
  env: test_env, suite: ['trace', 'threads'], timeout: 120)
test('outlet',
  executable('outlet', 'outlet.c', dependencies: [test_deps, live_dep]),
  env: test_env, suite: 'trace')

test('trace', find_program('python3'), args: files('test_trace.py'),
  depends: [command, plugin, truth_plugin], env: logs_env, suite: 'trace', timeout: 300)
test('perfetto', find_program('python3'), args: files('test_perfetto.py'),
  depends: [command, plugin], env: logs_env, suite: 'external', timeout: 300)
