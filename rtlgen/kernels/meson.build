library_parts += {'pipeline': files(
  'core_builder.cpp',
  'delay_model.cpp',
  'expand.cpp',
  'float_cores.cpp',
  'integer_cores.cpp',
  'pipeline.cpp',
  'product_cores.cpp',
  'resources.cpp',
)}
