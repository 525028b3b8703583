test('settings',
  executable('settings', 'settings.c',
    c_args: '-DSETTINGS_PAGE="@0@"'.format(
      meson.project_source_root() / 'docs' / 'settings.md'),
    dependencies: test_deps),
  env: test_env, suite: 'settings')

test('run', python, args: files('test_run.py'),
  kwargs: as_user, suite: 'settings')

if can_fuzz
  executable('fuzz-settings', 'fuzz-settings.c', kwargs: fuzzer)
endif
