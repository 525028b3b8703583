core_sources += files(
  'filter.c',
  'fold.c',
  'graph.c',
  'merge.c',
  'profile.c',
  'query.c',
  'statistics.c',
)
