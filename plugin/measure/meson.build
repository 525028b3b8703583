live_sources += files('recorder.c')
