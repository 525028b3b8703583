if not microhttpd_dep.found()
  subdir_done()
endif

test('registry',
  executable('registry', 'registry.c',
    c_args: '-DMETRICS_PAGE="@0@"'.format(
      meson.project_source_root() / 'docs' / 'metrics.md'),
    dependencies: [test_deps, live_dep]),
  env: test_env, suite: ['metrics', 'threads'], timeout: 120)

test('endpoint', python, args: files('test_endpoint.py'),
  kwargs: as_user, suite: 'metrics')
test('prometheus', python, args: files('test_prometheus.py'),
  kwargs: as_user, suite: 'external')
