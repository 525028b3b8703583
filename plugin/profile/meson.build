core_sources += files(
  'filter.c',
  'fold.c',
  'graph.c',
  'histogram.c',
  'merge.c',
  'profile.c',
  'query.c',
  'statistics.c',
  'trace.c',
)
