# Also for the tests and benchmarks elsewhere that use the modules here.
logs_env = report_env
logs_env.prepend('PYTHONPATH', meson.current_source_dir())

testdata = get_option('mediapipe-testdata')
if testdata != ''
  testdata = meson.project_source_root() / testdata
endif

test('testdata', find_program('python3'),
  args: [files('test_testdata.py'), testdata],
  depends: command, env: logs_env, suite: 'mediapipe')
test('logs', find_program('python3'), args: files('test_logs.py'),
  depends: [command, report_sample],
  env: logs_env, suite: 'mediapipe', timeout: 120)
