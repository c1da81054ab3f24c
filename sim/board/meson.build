library_parts += {'board': files(
  'harness.cpp',
  'simulated_board.cpp',
  'simulator_build.cpp',
)}

board_model_sources = files(
  'model/axi_checker.cpp',
  'model/board.cpp',
  'model/buffers.cpp',
  'model/control_master.cpp',
  'model/dram.cpp',
  'model/dram_timing.cpp',
  'model/memory_port.cpp',
)

systemc = dependency('systemc', include_type: 'system')
library_dependencies += declare_dependency(compile_args: '-DEDGEMILL_SYSTEMC_LIBDIR="@0@"'.format(
  systemc.get_variable(pkgconfig: 'libarchdir', default_value: '/usr/lib')))
