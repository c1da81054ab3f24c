library_parts += {'synth': files(
  'blif.cpp',
  'cell_library.cpp',
  'hierarchy.cpp',
  'netlist_report.cpp',
  'source_lines.cpp',
  'synthesis.cpp',
  'timing_graph.cpp',
)}
