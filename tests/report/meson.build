test('text', executable('text', 'text.c', dependencies: test_deps),
  env: test_env, suite: 'report')

report_sample = executable('sample', 'sample.c', dependencies: offline_dep)

report_env = test_env
report_env.set('GST_PROFILE_SAMPLE', report_sample.full_path())
report_env.set('PYTHONDONTWRITEBYTECODE', '1')

test('command', find_program('python3'), args: files('test_command.py'),
  depends: [command, report_sample],
  env: report_env, suite: 'report', timeout: 120)

# The system's Python is the one that has the system's bindings.
gi_python = import('python').find_installation('/usr/bin/python3',
  modules: 'gi', required: false)
can_use_gi = build_gir and gi_python.found() and get_option('b_sanitize') == 'none'
if can_use_gi
  library_folder = meson.project_build_root() / 'plugin' / 'library'
  report_env.prepend('GI_TYPELIB_PATH', library_folder)
  report_env.prepend('LD_LIBRARY_PATH', library_folder)
  test('library', gi_python, args: files('test_library.py'),
    depends: [command, report_sample, graphprofile_gir, plugin],
    env: report_env, suite: 'report', timeout: 120)
endif
