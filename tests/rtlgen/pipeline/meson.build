test_suites += {'pipeline': awkward_graph_sources + files(
  'engine_test.cpp',
  'errands_test.cpp',
  'partition_test.cpp',
  'rounding_test.cpp',
)}
