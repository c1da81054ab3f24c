handover_sources = files('estimate_test.cpp', 'folder_test.cpp', 'run_test.cpp', 'sample.cpp')
handover_libraries = []
handover_programs = []

if xrt_library.found()
  # It has the name of XRT's library, so a process that links it never loads the real one.
  handover_libraries += shared_library('xrt_coreutil', 'mock_xrt.cpp',
    dependencies: [edgemill_dep, xrt_headers],
    soversion: '2',
    override_options: one_unit + ['optimization=0'])
  handover_sources += files('xrt_test.cpp')
  # Compiled here too, for the project's warnings and lint.
  handover_programs += static_library('host-main', xrt_host_main,
    include_directories: source_root,
    override_options: one_unit + ['optimization=0'])
endif

test('handover',
  executable('test-handover', handover_sources,
    link_with: [test_main, handover_libraries],
    dependencies: [edgemill_dep, fmt, json],
    cpp_args: ['-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS', '-DEDGEMILL_XRT_PREFIX="@0@"'.format(xrt_prefix)],
    override_options: one_unit + ['optimization=0']),
  depends: [edgemill, handover_programs],
  timeout: 1500)
