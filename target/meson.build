library_parts += {'target': files(
  'board_json.cpp',
  'rams.cpp',
)}
