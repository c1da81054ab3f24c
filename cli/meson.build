cli_sources = files(
  'bench_command.cpp',
  'cache_command.cpp',
  'compile_command.cpp',
  'design_flags.cpp',
  'explore_command.cpp',
  'graph_command.cpp',
  'graph_flags.cpp',
  'interrupts.cpp',
  'main.cpp',
  'module_command.cpp',
  'run_command.cpp',
  'synth_command.cpp',
)
