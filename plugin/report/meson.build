core_sources += files(
  'columns.c',
  'element-columns.c',
  'grid.c',
  'pad-columns.c',
  'peaks.c',
  'rows.c',
  'span-columns.c',
  'summary.c',
  'value.c',
)
offline_sources += files(
  'format.c',
  'json.c',
  'range.c',
  'report.c',
  'selection.c',
  'table.c',
)

subdir('verdict')
subdir('diff')
subdir('dot')
subdir('html')
subdir('mediapipe')
subdir('timeline')
