if not build_examples
  subdir_done()
endif

test('watch-bus', python, args: [files('test_watch_bus.py'), watch_bus],
  kwargs: as_user, suite: 'examples')

if can_use_gi
  test('watch-bus.py', python,
    args: [files('test_watch_bus.py'), gi_python.full_path(),
      files('../../examples/watch-bus.py')],
    kwargs: as_user, suite: 'examples')
endif
