core_sources += files(
  'limit-prose.c',
  'limit.c',
  'load.c',
  'prose.c',
  'stall-prose.c',
  'stall.c',
  'verdict.c',
)
