core_sources += files('verdict.c')
