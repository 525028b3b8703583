benchmark('report', find_program('python3'), args: files('report.py'),
  depends: [command, report_sample], env: report_env, timeout: 600)
benchmark('wire', executable('wire', 'wire.c', dependencies: profile_sample_dep),
  timeout: 300)
benchmark('meter', executable('meter', 'meter.c', dependencies: library_dep))
benchmark('mediapipe', find_program('python3'), args: files('mediapipe.py'),
  depends: command, env: logs_env, timeout: 600)
benchmark('overhead', find_program('python3'),
  args: [files('overhead.py'),
    executable('workload', 'workload.c', dependencies: core_dep)],
  depends: plugin, env: test_env, timeout: 1800)
benchmark('diff-noise', python, args: files('diff-noise.py'),
  kwargs: as_user + {'timeout': 900})

reporting_env = test_env
reporting_env.set('G_SLICE', 'always-malloc')
benchmark('reporting',
  executable('reporting', 'reporting.c', dependencies: support_dep),
  depends: plugin, env: reporting_env, timeout: 300)
