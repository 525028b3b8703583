core_sources += files('attachment.c', 'histogram.c', 'tracker.c', 'utilisation.c')
