library_parts += {'api': files(
  'accelerator.cpp',
  'graph_data.cpp',
  'result.cpp',
)}
