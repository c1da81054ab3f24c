library_dependencies += [dependency('libcrypto'), dependency('dl')]
library_parts += {'support': files(
  'cache.cpp',
  'files.cpp',
  'hash.cpp',
  'installation.cpp',
  'process.cpp',
  'progress.cpp',
)}
