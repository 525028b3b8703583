offline_sources += files('chrome.c', 'recent.c', 'timeline.c', 'tracks.c')
