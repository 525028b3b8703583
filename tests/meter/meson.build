test('tracker', executable('tracker', 'tracker.c', dependencies: test_deps),
  env: test_env, suite: 'meter')
