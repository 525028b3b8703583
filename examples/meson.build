build_examples = get_option('examples').allowed()
if build_examples
  watch_bus = executable('watch-bus', 'watch-bus.c', dependencies: gst_dep)
endif
