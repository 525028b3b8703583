offline_sources += files(
  'change.c',
  'comparison.c',
  'csv.c',
  'figures.c',
  'text.c',
)
