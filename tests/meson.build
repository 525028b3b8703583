gst_check_dep = dependency('gstreamer-check-1.0', required: get_option('tests'))
if not gst_check_dep.found() or not build_tools
  subdir_done()
endif

add_test_setup('default', exclude_suites: ['external', 'soak'], is_default: true)

subdir('elements')
subdir('support')

subdir('profile')
subdir('settings')
subdir('report')
subdir('mediapipe')
subdir('views')
subdir('meter')
subdir('accuracy')
subdir('verdict')
subdir('emit')
subdir('trace')
subdir('metrics')
subdir('diff')
subdir('examples')
subdir('package')
subdir('benchmarks')
