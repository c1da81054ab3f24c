test_dependencies += {'reference': ir_test_support}
test_suites += {'reference': files('compare_test.cpp', 'interpreter_test.cpp', 'overflow_test.cpp', 'slack_test.cpp',
  'stale_vertices_test.cpp')}
