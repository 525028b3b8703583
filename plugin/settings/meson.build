core_sources += files('params.c', 'properties.c', 'settings.c', 'table.c', 'values.c')
