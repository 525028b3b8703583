core_sources += files('io.c', 'notice.c')
