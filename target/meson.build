library_parts += {'target': files(
  'board_json.cpp',
  'dram_timing.cpp',
  'rams.cpp',
)}
