core_sources += files(
  'arena.c',
  'description.c',
  'encoder.c',
  'numbering.c',
  'pack-mediapipe.c',
  'pack.c',
  'record.c',
  'trace-call.c',
  'trace-ids.c',
  'trace-writer.c',
)

offline_sources += files(
  'decoder.c',
  'input.c',
  'reader.c',
  'trace-reader.c',
  'unpack.c',
)
