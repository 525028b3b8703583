core_sources += files('notice.c')
