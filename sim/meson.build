library_parts += {'board': files(
  'board/build/harness.cpp',
  'board/build/lint.cpp',
  'board/build/parts.cpp',
  'board/build/simulator_build.cpp',
  'board/build/toolchain.cpp',
  'board/simulated_board.cpp',
  'source_files.cpp',
)}
library_parts += {'watch': files(
  'watch/hang.cpp',
  'watch/monitors.cpp',
  'watch/promises.cpp',
  'watch/sweep_watch.cpp',
  'watch/wiring.cpp',
)}
library_parts += {'cycles': files(
  'cycles/buffers.cpp',
  'cycles/channel.cpp',
  'cycles/clocks.cpp',
  'cycles/controller.cpp',
  'cycles/drain.cpp',
  'cycles/engine.cpp',
  'cycles/line_sequencer.cpp',
  'cycles/list_follower.cpp',
  'cycles/memory.cpp',
  'cycles/model.cpp',
  'cycles/walk.cpp',
)}
library_parts += {'datapath': files(
  'cycles/datapath/datapath.cpp',
  'cycles/datapath/edge_lanes.cpp',
  'cycles/datapath/kernel_runner.cpp',
  'cycles/datapath/line_decoder.cpp',
  'cycles/datapath/vertex_lanes.cpp',
)}
library_parts += {'synth': files(
  'synth/blif.cpp',
  'synth/cell_library.cpp',
  'synth/hierarchy.cpp',
  'synth/netlist_report.cpp',
  'synth/netlist_sources.cpp',
  'synth/source_lines.cpp',
  'synth/synthesis.cpp',
  'synth/timing_graph.cpp',
)}

board_model_sources = files(
  '../target/dram_timing.cpp',
  '../target/memory_timing.cpp',
  'board/model/axi_checker.cpp',
  'board/model/board.cpp',
  'board/model/buffers.cpp',
  'board/model/circuit.cpp',
  'board/model/clocks.cpp',
  'board/model/control_master.cpp',
  'board/model/dram.cpp',
  'board/model/memory_port.cpp',
  'board/model/taps.cpp',
  'board/model/watchdog.cpp',
)

systemc = dependency('systemc', include_type: 'system')
library_dependencies += declare_dependency(compile_args: '-DEDGEMILL_SYSTEMC_LIBDIR="@0@"'.format(
  systemc.get_variable(pkgconfig: 'libarchdir', default_value: '/usr/lib')))

# Compiled into each design's simulator.
install_data('board/model/adapter.cpp', 'board/model/design.h', 'board/model/part_adapter.cpp',
  'board/model/shared_code.vlt', install_dir: data_folder / 'sim/board/model')
install_data('synth/cells.v', install_dir: data_folder / 'sim/synth')
