core_sources += files(
  'dot.c',
  'labels.c',
  'links.c',
  'pads.c',
  'palette.c',
  'text.c',
  'tooltip.c',
  'wrap.c',
)
