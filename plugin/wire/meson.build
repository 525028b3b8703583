offline_sources += files('trace-reader.c')
core_sources += files(
  'arena.c',
  'description.c',
  'encoder.c',
  'numbering.c',
  'pack-mediapipe.c',
  'pack.c',
  'record.c',
)

offline_sources += files(
  'decoder.c',
  'input.c',
  'reader.c',
  'unpack.c',
)
