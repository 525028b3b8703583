# It is never unloaded, since its threads and its exit handler outlive
# gst_deinit().
plugin = shared_module('gstgraphprofile',
  'actions.c',
  'element.c',
  'plugin.c',
  'profile-pad.c',
  'tracer.c',
  dependencies: live_dep,
  link_args: cc.get_supported_link_arguments('-Wl,-z,nodelete'),
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: plugins_install_dir)
