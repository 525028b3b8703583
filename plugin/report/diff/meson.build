offline_sources += files(
  'change.c',
  'comparison.c',
  'conditions.c',
  'csv.c',
  'figures.c',
  'text.c',
)
