library_parts += {'bench': files(
  'charts/bars.cpp',
  'charts/iterations.cpp',
  'charts/pipeline.cpp',
  'charts/roofline.cpp',
  'charts/svg.cpp',
  'cpu/baseline.cpp',
  'data_folder.cpp',
  'explore/front.cpp',
  'explore/grid.cpp',
  'explore/sweep.cpp',
  'explore/sweep_report.cpp',
  'measurement.cpp',
  'page.cpp',
  'published.cpp',
  'run_summary.cpp',
  'runs_json.cpp',
  'sources.cpp',
  'suite.cpp',
  'suite_report.cpp',
  'table.cpp',
)}

# Debian has no pkg-config file for it.
graphblas = meson.get_compiler('cpp').find_library('graphblas', has_headers: 'GraphBLAS.h', required: get_option('graphblas'))
graphblas_sources = files('cpu/algorithms.cpp', 'cpu/graphblas_main.cpp')
