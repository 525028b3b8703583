shared_module('glib-tsan', 'glib-tsan.c',
  dependencies: dependency('gobject-2.0'),
  override_options: ['b_sanitize=none'],
  build_by_default: get_option('b_sanitize') == 'thread')

test('manual', find_program('python3'), args: files('test_manual.py'),
  depends: command, env: test_env, suite: 'package')
