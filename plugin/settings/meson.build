core_sources += files(
  'launcher.c',
  'params.c',
  'properties.c',
  'settings.c',
  'table.c',
  'values.c',
)
