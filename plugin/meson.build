# Each folder adds its files to one of three internal libraries:
#   core     profiles and the views that the plugin needs as well
#   live     measuring and emitting, inside the profiled process
#   offline  reading files, and the views that only the tools have
core_sources = []
live_sources = []
live_deps = []
live_args = []
offline_sources = []

subdir('base')
subdir('profile')
subdir('wire')
subdir('settings')
subdir('span')
subdir('report')
subdir('measure')
subdir('metrics')
subdir('emit')

internal_inc = [include_directories('.'), public_inc]

core_deps = [gst_dep, proto_dep, math_dep, threads_dep]
core_dep = declare_dependency(
  link_with: static_library('core', core_sources,
    include_directories: internal_inc,
    dependencies: core_deps,
    gnu_symbol_visibility: 'hidden'),
  include_directories: internal_inc,
  dependencies: core_deps)

live_deps += [core_dep, gst_base_dep]
live_dep = declare_dependency(
  link_with: static_library('live', live_sources,
    c_args: live_args,
    dependencies: live_deps,
    gnu_symbol_visibility: 'hidden'),
  dependencies: live_deps)

subdir('gst')

if build_tools
  offline_dep = declare_dependency(
    link_with: static_library('offline', offline_sources,
      dependencies: [core_dep, json_dep],
      gnu_symbol_visibility: 'hidden'),
    dependencies: [core_dep, json_dep])

  subdir('library')
  subdir('command')
endif
