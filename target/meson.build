library_parts += {'target': files(
  'board_json.cpp',
  'dram_timing.cpp',
  'memory_timing.cpp',
  'rams.cpp',
)}
