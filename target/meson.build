library_parts += {'target': files(
  'board_json.cpp',
  'ram_blocks.cpp',
)}
