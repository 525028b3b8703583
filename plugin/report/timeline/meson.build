offline_sources += files(
  'chrome.c',
  'recent.c',
  'spool.c',
  'timeline.c',
  'tracks.c',
)
