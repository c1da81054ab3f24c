executable('board-speed', 'board_speed.cpp', '../tests/sim/board/traffic_design.cpp',
  link_with: test_main,
  dependencies: [edgemill_dep, fmt],
  build_by_default: false)
executable('graph-benchmark', 'graph_benchmark.cpp', dependencies: [edgemill_dep, fmt], build_by_default: false)
executable('interpreter-speed', 'interpreter_speed.cpp', dependencies: [edgemill_dep, fmt], build_by_default: false)
executable('measure-costs', 'costs/main.cpp', 'costs/shapes.cpp', 'costs/stages.cpp',
  dependencies: [edgemill_dep, fmt, json],
  override_options: one_unit + ['optimization=0'],
  build_by_default: false)
