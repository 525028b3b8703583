live_sources += files(
  'bus.c',
  'claim.c',
  'console.c',
  'dot-folder.c',
  'emitter.c',
  'feed.c',
  'file.c',
  'message.c',
  'outlet.c',
  'pad.c',
  'parcel.c',
  'process.c',
  'run.c',
  'schedule.c',
  'shutdown.c',
  'worker.c',
)
live_deps += dependency('dl')
