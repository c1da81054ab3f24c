test_suites += {'pipeline': awkward_graph_sources + files(
  'engine_test.cpp',
  'partition_test.cpp',
  'rounding_test.cpp',
  'skew_test.cpp',
  'traversal_test.cpp',
)}
