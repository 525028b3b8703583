core_sources += files(
  'dot.c',
  'labels.c',
  'links.c',
  'palette.c',
  'text.c',
  'tooltip.c',
  'wrap.c',
)
