test_main = static_library('test-main', 'common/main.cpp', 'common/fixtures.cpp',
  dependencies: [edgemill_dep, dependency('doctest')],
  cpp_args: ['-DEDGEMILL_SOURCE_ROOT="@0@"'.format(meson.project_source_root())],
  override_options: one_unit + ['optimization=0'])

# Each folder adds one entry for each test executable: its name, and its sources.
test_suites = {}
test_dependencies = {}
foreach folder : ['support', 'rtlgen/kernels', 'templates', 'generated', 'dsl', 'algorithms', 'graphs', 'target', 'ir',
  'ir/passes', 'reference', 'sim/board', 'sim/cycles', 'sim/synth', 'rtlgen/pipeline', 'rtlgen/scheduled', 'rtlgen/frontier',
  'rtlgen/lowering', 'host', 'cli', 'manual', 'api', 'api/handover', 'api/workbench', 'bench']
  subdir(folder)
endforeach

# These start first, so that no core waits for one of them at the end.
long_suites = ['algorithms', 'cycles', 'generated', 'pipeline', 'scheduled', 'workbench']

foreach name, sources : test_suites
  test(name,
    executable('test-' + name, sources,
      link_with: test_main,
      dependencies: [test_dependencies.get(name, []), edgemill_dep, fmt, json],
      cpp_args: ['-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS'],
      override_options: one_unit + ['optimization=0']),
    depends: [edgemill] + (xrt_library.found() ? [xrt_module] : []),
    priority: name in long_suites ? 1 : 0,
    timeout: 1500)
endforeach
subdir('python')
