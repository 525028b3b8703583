command_sources = files(
  'child.c',
  'diff.c',
  'main.c',
  'paths.c',
  'plugin-path.c',
  'progress.c',
  'report.c',
  'run.c',
)
command_deps = [offline_dep, dependency('dl')]
command_args = [
  '-DGP_BINDIR="@0@"'.format(get_option('prefix') / get_option('bindir')),
  '-DGP_PLUGINDIR="@0@"'.format(get_option('prefix') / plugins_install_dir),
]

subdir('top')

command = executable('gst-profile-' + api_version, command_sources,
  c_args: command_args,
  link_with: library_static,
  dependencies: command_deps,
  install: true)

install_man(meson.project_source_root() / 'docs' / command.name() + '.1')
install_data('completion.bash', rename: command.name(),
  install_dir: get_option('datadir') / 'bash-completion' / 'completions')
