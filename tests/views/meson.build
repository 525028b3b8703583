test('history', executable('history', 'history.c', dependencies: test_deps),
  env: test_env, suite: 'views')

# The files of known figures are those of the report's tests.
views_env = report_env
views_env.prepend('PYTHONPATH', meson.project_source_root() / 'tests' / 'report')

# Name, suite, script and its arguments.
view_tests = [['html', 'views', files('test_html.py')]]
if find_program('dot', required: false).found()
  view_tests += [
    ['dot', 'views', files('test_dot.py')],
    ['browser', 'external', files('test_browser.py')],
  ]
endif
if curses_dep.found()
  view_tests += [
    ['top', 'views', [files('test_top.py'), 'PipedTest']],
    ['screen', 'external', [files('test_top.py'), 'ScreenTest']],
  ]
endif

foreach entry : view_tests
  test(entry[0], find_program('python3'), args: entry[2],
    depends: [command, plugin, report_sample],
    env: views_env, suite: entry[1], timeout: 240)
endforeach
