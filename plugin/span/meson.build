core_sources += files('attachment.c', 'tracker.c', 'utilisation.c')
