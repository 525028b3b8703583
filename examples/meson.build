build_examples = get_option('examples').allowed()
if build_examples
  watch_bus = executable('watch-bus', 'watch-bus.c', dependencies: gst_dep)
  if build_tools
    meter_example = executable('meter', 'meter.c', dependencies: library_dep)
  endif
endif

subdir('onnx')
