onnx = get_option('onnx').require(build_tools,
  error_message: 'the example uses the library, which is part of the tools')

# ONNX Runtime's builds do not agree on where the header goes, and few have a
# pkg-config file that works.
onnx_prefix = get_option('onnx-prefix')
onnx_args = []
foreach folder : ['', 'onnxruntime', 'onnxruntime/core/session']
  onnx_args += '-idirafter' + onnx_prefix / 'include' / folder
endforeach

onnx_library = cc.find_library('onnxruntime',
  dirs: onnx_prefix / 'lib',
  has_headers: 'onnxruntime_c_api.h',
  header_args: onnx_args,
  required: onnx)
if not onnx_library.found()
  subdir_done()
endif

onnx_plugin = shared_module('gstonnxedges', 'element.c', 'model.c', 'session.c',
  c_args: onnx_args,
  dependencies: [library_dep, onnx_library, math_dep],
  build_rpath: onnx_prefix / 'lib')
