# In the build, this folder is the whole package too, so that the tests can import it.
pybind11 = dependency('pybind11', include_type: 'system', required: is_wheel, disabler: true)
python_files = files('__init__.py', '__main__.py', '_graph_data.py', '_graph_kinds.py', '_library.py', '_native.pyi', '_options.py',
  '_result.py', '_run_options.py', 'py.typed')
python_package = [python.extension_module('_native', '../conversions.cpp', '../module.cpp', '../waiting.cpp',
  dependencies: [edgemill_dep, fmt, json, pybind11, python.dependency(include_type: 'system', required: is_wheel, disabler: true)],
  link_args: beside_itself,
  override_options: one_unit + ['optimization=1'],
  install: is_wheel,
  subdir: 'edgemill')]
if is_wheel
  python.install_sources(python_files, subdir: 'edgemill')
else
  foreach file : python_files
    python_package += fs.copyfile(file)
  endforeach
endif
