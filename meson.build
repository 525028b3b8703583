project('gst-graphprofile', 'c',
  version: '0.1.0',
  license: 'LGPL-2.1-or-later',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'buildtype=debugoptimized', 'warning_level=2'])

api_version = '1.0'
cc = meson.get_compiler('c')

gst_dep = dependency('gstreamer-1.0', version: '>= 1.22')
gst_base_dep = dependency('gstreamer-base-1.0', version: '>= 1.22')
protobuf_c_dep = dependency('libprotobuf-c')
math_dep = cc.find_library('m', required: false)
threads_dep = dependency('threads')
json_dep = dependency('json-glib-1.0', required: get_option('tools'))
build_tools = json_dep.found()

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_64',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_64',
  '-DPACKAGE="@0@"'.format(meson.project_name()),
  '-DPACKAGE_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c')

plugins_install_dir = get_option('libdir') / 'gstreamer-1.0'

subdir('proto')
subdir('include')
subdir('plugin')
subdir('examples')
subdir('tests')
