library_dependencies += [dependency('libcrypto'), dependency('dl')]
library_parts += {'support': files(
  'cache.cpp',
  'change_folder.cpp',
  'file_guard.cpp',
  'files.cpp',
  'hash.cpp',
  'installation.cpp',
  'interrupt.cpp',
  'json.cpp',
  'pending_file.cpp',
  'process.cpp',
  'progress.cpp',
)}
