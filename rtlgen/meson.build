library_parts += {'rtlgen': files(
  'core_names.cpp',
  'generate.cpp',
  'kernel_module.cpp',
  'netlist.cpp',
  'package/compute_unit.cpp',
  'package/package.cpp',
  'package/register_text.cpp',
  'register_map.cpp',
  'template_library.cpp',
  'top_module.cpp',
)}
