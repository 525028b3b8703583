offline_sources += files('trace-reader.c')
