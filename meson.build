project('edgemill', 'cpp',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>= 1.0',
  default_options: ['cpp_std=c++20', 'optimization=2', 'debug=false', 'warning_level=3'])

# Contraction into fused multiply-adds would round differently from the hardware.
add_project_arguments('-Wshadow', '-Wconversion', '-Wno-sign-conversion', '-Wno-missing-field-initializers',
  '-Wno-missing-braces', '-ffp-contract=off', language: 'cpp')

fmt = dependency('fmt')
json = dependency('nlohmann_json')
source_root = include_directories('.', 'include')
builds_tests = get_option('tests') and not meson.is_subproject()

# A wheel keeps everything in its package's folder.
is_wheel = get_option('wheel')
python = not (is_wheel or builds_tests) ? disabler() : import('python').find_installation(pure: false, required: is_wheel, disabler: true)
if is_wheel
  library_folder = python.get_install_dir() / 'edgemill'
  command_folder = library_folder
  include_folder = library_folder / 'include'
  data_folder = library_folder / 'share'
else
  library_folder = get_option('libdir')
  command_folder = get_option('bindir')
  include_folder = get_option('includedir')
  data_folder = get_option('datadir') / 'edgemill'
endif
# Not every version of meson-python keeps an install_rpath.
beside_itself = is_wheel ? ['-Wl,-rpath,$ORIGIN'] : []

# Most of a build's time goes on the standard library's templates, so a target's files are compiled as one unit. Their
# private names must differ.
one_unit = ['unity=on', 'unity_size=100']

# Each folder adds to these.
library_parts = {}
library_dependencies = [fmt, json]

foreach folder : ['support', 'graphs', 'target', 'ir', 'reference', 'dsl', 'rtlgen', 'host', 'sim', 'api', 'bench']
  subdir(folder)
endforeach

# Linked into each design's simulator by plain g++, and found beside libedgemill. SystemC links only with code that
# claims the standard it was built for.
board_model = static_library('edgemill-board', board_model_sources,
  include_directories: source_root,
  dependencies: systemc,
  cpp_args: ['-DSC_CPLUSPLUS=201703L', '-fno-sanitize=all', '-fno-lto'],
  override_options: one_unit + ['optimization=2', 'b_coverage=false'],
  install: true,
  install_dir: library_folder)

# Loaded from beside libedgemill, and only for a run on a card.
xrt_module = not xrt_library.found() ? [] : shared_module('edgemill-xrt', xrt_sources,
  include_directories: source_root,
  dependencies: [xrt_headers, xrt_library],
  override_options: ['optimization=0'],
  install: true,
  install_dir: library_folder)

# The other parts' work does not grow with the graph, and they build much sooner with less optimisation.
hot_parts = ['graphs', 'reference', 'host', 'packing', 'watch', 'cycles', 'datapath', 'synth', 'api']
archives = []
foreach name, sources : library_parts
  archives += static_library('edgemill-part-' + name, sources,
    include_directories: source_root,
    dependencies: library_dependencies,
    cpp_args: ['-DEDGEMILL_VERSION="@0@"'.format(meson.project_version()), '-fno-semantic-interposition'],
    override_options: one_unit + (name in hot_parts ? [] : ['optimization=1']))
endforeach
# Without the flag, a caller's unoptimised copies of the standard library's templates would replace the library's own.
libedgemill = shared_library('edgemill',
  link_args: '-Wl,-Bsymbolic-functions',
  link_whole: archives + interpreter_columns,
  link_depends: [board_model, xrt_module],
  dependencies: library_dependencies,
  install: true,
  install_dir: library_folder)
edgemill_dep = declare_dependency(link_with: libedgemill, include_directories: source_root)
meson.override_dependency('edgemill', declare_dependency(link_with: libedgemill, include_directories: 'include'))

# Run from beside libedgemill, and only by `edgemill bench`.
cpu_baseline = not graphblas.found() ? [] : executable('edgemill-graphblas', graphblas_sources,
  dependencies: [graphblas, dependency('openmp')],
  cpp_args: '-fno-trapping-math',
  override_options: one_unit + ['optimization=3'],
  install: true,
  install_dir: library_folder)

# Installed files find each other by relative paths, so the prefix can be moved.
path_between = {}
foreach ends : [['bindir', 'libdir'], ['libdir', 'includedir'], ['libdir', 'datadir']]
  start = get_option(ends[0])
  up = []
  foreach part : start.split('/')
    up += '..'
  endforeach
  # Meson leaves a folder absolute only if it lies outside the prefix.
  base = start.startswith('/') ? get_option('prefix') : '/'.join(up)
  path_between += {ends[1]: base / get_option(ends[1])}
endforeach
installed_paths = {'include': path_between['includedir'], 'data': path_between['datadir'] / 'edgemill'}

subdir('cli')
edgemill = executable('edgemill', cli_sources,
  link_depends: cpu_baseline,
  dependencies: [edgemill_dep, fmt, json, dependency('CLI11'), dependency('threads')],
  override_options: one_unit + ['optimization=0'],
  link_args: beside_itself,
  install: true,
  install_dir: command_folder,
  install_rpath: is_wheel ? '' : '$ORIGIN' / path_between['libdir'])
meson.override_find_program('edgemill', edgemill)

# The library finds headers and data through a file beside it.
configure_file(input: 'support/paths.json.in', output: 'edgemill-paths.json',
  configuration: {'include': meson.current_source_dir() / 'include', 'data': meson.current_source_dir()})
subdir('support/installed')
if not is_wheel
  configure_file(input: 'support/edgemill.pc.in', output: 'edgemill.pc',
    configuration: {'include': '${libdir}' / path_between['includedir'], 'version': meson.project_version()},
    install_dir: library_folder / 'pkgconfig')
endif
foreach folder : ['algorithms', 'boards', 'templates']
  install_subdir(folder, install_dir: data_folder)
endforeach
install_subdir('include/edgemill', install_dir: include_folder)
subdir('python/edgemill')

if builds_tests
  subdir('tools/generator')
  subdir('tests')
  subdir('tools')
endif
