test('tracker', executable('tracker', 'tracker.c', dependencies: test_deps),
  env: test_env, suite: 'meter')

test('meter',
  executable('meter', 'meter.c', dependencies: [test_deps, library_dep]),
  env: test_env, suite: ['meter', 'threads'])
