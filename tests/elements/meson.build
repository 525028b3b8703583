truth_plugin = shared_module('gsttruth',
  'batcher.c',
  'common.c',
  'device.c',
  'filter.c',
  'sink.c',
  'source.c',
  include_directories: internal_inc,
  dependencies: gst_base_dep)
