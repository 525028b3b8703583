offline_sources += files(
  'calculator.c',
  'calls.c',
  'drawing.c',
  'log.c',
  'packets.c',
)
