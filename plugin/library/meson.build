library_sources = files(
  'columns.c',
  'decoder.c',
  'error.c',
  'meter.c',
  'reader.c',
  'reporter-output.c',
  'reporter.c',
  'snapshot.c',
)

# The command links this one, and so runs wherever it is put.
library_static = static_library('library', library_sources,
  c_args: '-DG_LOG_DOMAIN="GstGraphProfile"',
  dependencies: offline_dep,
  gnu_symbol_visibility: 'hidden')

graphprofile_library = shared_library('gstgraphprofile-' + api_version,
  link_whole: library_static,
  dependencies: offline_dep,
  link_args: cc.get_supported_link_arguments('-Wl,-z,nodelete'),
  version: meson.project_version(),
  install: true)

library_dep = declare_dependency(
  link_with: graphprofile_library,
  include_directories: public_inc,
  dependencies: gst_dep)

package_name = 'gstreamer-graphprofile-' + api_version
meson.override_dependency(package_name, library_dep)

# Naming the library by its flag keeps what it uses inside out of the file, so
# that applications need no more development packages than GStreamer's.
import('pkgconfig').generate(
  name: package_name,
  description: 'Reads and reports GStreamer pipeline profiles',
  libraries: ['-L${libdir}', '-l' + graphprofile_library.name()],
  requires: 'gstreamer-1.0',
  subdirs: 'gstreamer-1.0')

introspection = get_option('introspection').disable_auto_if(meson.is_cross_build())
gir_scanner = find_program('g-ir-scanner', required: introspection)
gir_dep = dependency('gobject-introspection-1.0', required: introspection)
build_gir = gir_scanner.found() and gir_dep.found()
if build_gir
  graphprofile_gir = import('gnome').generate_gir(graphprofile_library,
    sources: [library_sources, public_headers],
    namespace: 'GstGraphProfile',
    nsversion: api_version,
    identifier_prefix: 'GstGraphProfile',
    symbol_prefix: 'gst_graph_profile',
    export_packages: package_name,
    header: 'gst/graphprofile/graphprofile.h',
    includes: 'Gst-1.0',
    include_directories: public_inc,
    dependencies: gst_dep,
    extra_args: '--quiet',
    fatal_warnings: get_option('werror'),
    install: true)
endif
