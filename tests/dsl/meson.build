test_suites += {'dsl': files('active_vertex_test.cpp', 'errands_test.cpp', 'error_test.cpp', 'load_test.cpp',
  'meaning_test.cpp', 'operations_test.cpp', 'short_test.cpp', 'trial.cpp', 'vectors_test.cpp')}
