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
  'runs_json.cpp',
  'sources.cpp',
  'suite.cpp',
  'suite_report.cpp',
  'table.cpp',
)}

igraph = dependency('igraph', version: ['>= 0.10', '< 0.11'], include_type: 'system', required: get_option('igraph'))
igraph_sources = files('cpu/igraph_main.cpp')
