microhttpd_dep = dependency('libmicrohttpd',
  version: '>= 0.9.71', required: get_option('metrics'))

if microhttpd_dep.found()
  live_sources += files('endpoint.c', 'families.c', 'registry.c', 'series.c')
  live_deps += microhttpd_dep
else
  live_sources += files('no-endpoint.c')
endif
