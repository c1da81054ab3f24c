library_parts += {'kernels': files(
  'kernels/core_names.cpp',
  'kernels/expand.cpp',
  'kernels/kernel_module.cpp',
  'kernels/pipeline.cpp',
  'kernels/resources.cpp',
)}
library_dependencies += dependency('z3')
library_parts += {'frontier': files(
  'frontier/derive.cpp',
  'frontier/facts.cpp',
  'frontier/monotone.cpp',
  'frontier/prover.cpp',
  'frontier/symbolic.cpp',
  'frontier/tracking.cpp',
  'frontier/trips.cpp',
)}
library_parts += {'lowering': files(
  'lowering/arguments.cpp',
  'lowering/control_kernel.cpp',
  'lowering/control_steps.cpp',
  'lowering/engine_kernels.cpp',
  'lowering/engine_program.cpp',
  'lowering/lane_kernels.cpp',
  'lowering/multiplexer.cpp',
  'lowering/reduction_slots.cpp',
  'lowering/stable_loops.cpp',
  'lowering/task_launch.cpp',
  'lowering/task_settings.cpp',
  'modules/costs.cpp',
  'modules/fanout_trees.cpp',
)}
library_parts += {'engines': files(
  'lower.cpp',
  'pipeline/control_wires.cpp',
  'pipeline/floorplan.cpp',
  'pipeline/pipeline.cpp',
  'scheduled/control_wires.cpp',
  'scheduled/engine.cpp',
  'scheduled/floorplan.cpp',
  'scheduled/frontier_unit.cpp',
  'wiring/channel_wiring.cpp',
  'wiring/readouts.cpp',
)}
library_parts += {'rtlgen': files(
  'candidates.cpp',
  'design.cpp',
  'estimate.cpp',
  'fit.cpp',
  'generate.cpp',
  'netlist/netlist.cpp',
  'netlist/template_library.cpp',
  'netlist/top_module.cpp',
  'package/compute_unit.cpp',
  'package/package.cpp',
  'package/register_map.cpp',
  'package/register_text.cpp',
)}
