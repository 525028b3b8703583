test('tracker', executable('tracker', 'tracker.c', dependencies: test_deps),
  env: test_env, suite: 'meter')

test('meter',
  executable('meter', 'meter.c', dependencies: [test_deps, library_dep]),
  env: test_env, suite: ['meter', 'threads'])

meter_env = test_env

if build_examples
  meter_env.set('METER_EXAMPLE', meter_example.full_path())
  test('application', find_program('python3'), args: files('test_application.py'),
    depends: [command, plugin, meter_example],
    env: meter_env, suite: 'meter')
endif

if build_gir and gi_python.found() and get_option('b_sanitize') == 'none'
  test('bindings', gi_python, args: files('test_bindings.py'),
    depends: graphprofile_gir, env: report_env, suite: 'meter')
endif

if onnx_library.found()
  meter_env.append('GST_PLUGIN_PATH_1_0', meson.project_build_root() / 'examples' / 'onnx')
  test('onnx', find_program('python3'), args: files('test_onnx.py'),
    depends: [command, plugin, onnx_plugin],
    env: meter_env, suite: 'onnx', timeout: 120)
endif
