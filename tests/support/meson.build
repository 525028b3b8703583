test_deps = [gst_check_dep, offline_dep]

test_env = environment({
  'GST_REGISTRY': meson.project_build_root() / 'tests' / 'registry.bin',
  'GST_PROFILE_COMMAND': meson.project_build_root() / 'plugin' / 'command' / 'gst-profile-1.0',
  'CK_DEFAULT_TIMEOUT': '60',
})
test_env.set('GST_PLUGIN_PATH_1_0',
  meson.project_build_root() / 'plugin' / 'gst',
  meson.project_build_root() / 'tests' / 'elements')

# For tests that run profiled pipelines.
support_dep = declare_dependency(
  link_with: static_library('support', 'results.c', 'watch.c',
    include_directories: '..',
    dependencies: test_deps),
  include_directories: '..',
  dependencies: test_deps)

# For tests written on as_user.py: test(NAME, python, kwargs: as_user).
python = find_program('python3')
as_user_env = test_env
as_user_env.set('PYTHONPATH', meson.current_source_dir())
as_user_env.set('PYTHONDONTWRITEBYTECODE', '1')
as_user = {
  'env': as_user_env,
  'depends': [command, plugin, truth_plugin],
  'timeout': 180,
}
