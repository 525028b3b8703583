profile_sample_dep = declare_dependency(
  link_with: static_library('profile-sample', 'sample.c', 'dump.c',
    dependencies: core_dep),
  include_directories: include_directories('.'),
  dependencies: offline_dep)

foreach name : ['statistics', 'merging', 'encoding', 'reading']
  test(name,
    executable(name, name + '.c', dependencies: [test_deps, profile_sample_dep]),
    env: test_env, suite: 'profile', timeout: 120)
endforeach

test('version-1',
  executable('version-1', 'version-1.c',
    c_args: '-DVERSION_1_FILE="@0@"'.format(
      meson.current_source_dir() / 'version-1.binarypb'),
    dependencies: test_deps),
  env: test_env, suite: 'profile', timeout: 120)

write_sample = executable('write-sample', 'write-sample.c',
  dependencies: profile_sample_dep)

protobuf_python = import('python').find_installation('/usr/bin/python3',
  modules: 'google.protobuf', required: get_option('tests'))
if protobuf_python.found()
  test('schema', protobuf_python,
    args: [files('schema.py'), protoc.full_path(), schema, write_sample],
    suite: 'profile')
endif

# For every libFuzzer target. Only .ci/steps/fuzz builds them.
can_fuzz = cc.get_id() == 'clang'
fuzzer = {
  'dependencies': offline_dep,
  'link_args': '-fsanitize=fuzzer',
  'build_by_default': false,
}
if can_fuzz
  executable('fuzz-reader', 'fuzz-reader.c', 'mutator.c', kwargs: fuzzer)
endif
