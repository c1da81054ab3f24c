ir_test_support = declare_dependency(link_with: static_library('test-ir-support', 'random_program.cpp', 'support.cpp',
  dependencies: edgemill_dep,
  override_options: ['optimization=0']))
test_dependencies += {'ir': ir_test_support}
test_suites += {'ir': files('evaluate_test.cpp', 'program_test.cpp', 'tables_test.cpp')}
