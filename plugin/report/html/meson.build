offline_sources += files(
  'data.c',
  'graphviz.c',
  'history.c',
  'html.c',
  'slowest-path.c',
)

if build_tools
  offline_sources += import('gnome').compile_resources(
    'page-resources', 'page/page.gresource.xml',
    source_dir: 'page',
    c_name: 'gp_page')
endif
