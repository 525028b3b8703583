public_inc = include_directories('.')

public_headers = files(
  'gst/graphprofile/api.h',
  'gst/graphprofile/columns.h',
  'gst/graphprofile/decoder.h',
  'gst/graphprofile/error.h',
  'gst/graphprofile/graphprofile.h',
  'gst/graphprofile/meter.h',
  'gst/graphprofile/reader.h',
  'gst/graphprofile/reporter.h',
  'gst/graphprofile/snapshot.h',
)

if build_tools
  install_headers(public_headers, subdir: 'gstreamer-1.0/gst/graphprofile')
endif
