harness_dep = declare_dependency(
  link_with: static_library('harness',
    'harness/ancestry.c',
    'harness/compare-elements.c',
    'harness/compare-span.c',
    'harness/faults.c',
    'harness/scenario.c',
    'harness/timeline.c',
    'harness/trial.c',
    'harness/witness.c',
    include_directories: '..',
    dependencies: [offline_dep, gst_base_dep]),
  include_directories: include_directories('..'),
  dependencies: [offline_dep, gst_base_dep, gst_check_dep])

scenarios = static_library('scenarios',
  'codecs.c',
  'devices.c',
  'filters.c',
  'groups.c',
  'junctions.c',
  'playback.c',
  'queues.c',
  'random.c',
  'spans.c',
  'user-cases.c',
  dependencies: harness_dep)

accuracy = executable('accuracy', 'accuracy.c',
  link_with: scenarios, dependencies: harness_dep)

foreach group : ['filters', 'queues', 'junctions', 'devices', 'codecs',
    'playback', 'spans', 'user-cases', 'random']
  test('accuracy-' + group, accuracy, args: group, env: test_env,
    suite: 'accuracy', timeout: 300)
endforeach

benchmark('accuracy',
  executable('accuracy-table', 'benchmark.c',
    link_with: scenarios, dependencies: harness_dep),
  env: test_env, timeout: 300)
