kernel_bench_sources = files('bench.cpp', 'samples.cpp')
test_suites += {'kernels': kernel_bench_sources + files('pipeline_test.cpp', 'rtl_test.cpp')}

executable('kernel-campaign', kernel_bench_sources, 'campaign_main.cpp', '../../common/fixtures.cpp',
  dependencies: [edgemill_dep, fmt, dependency('CLI11')],
  cpp_args: ['-DEDGEMILL_SOURCE_ROOT="@0@"'.format(meson.project_source_root())],
  override_options: ['optimization=0'],
  build_by_default: false)
