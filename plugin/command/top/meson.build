curses_dep = dependency('ncursesw', required: get_option('top'))
if curses_dep.found()
  command_sources += files('board.c', 'frame.c', 'screen.c', 'top.c')
  command_deps += curses_dep
  command_args += '-DHAVE_TOP'
endif
