ir_test_support = declare_dependency(link_with: static_library('test-ir-support', 'random_program.cpp', 'support.cpp',
  dependencies: edgemill_dep,
  include_directories: include_directories('..'),
  override_options: ['optimization=0']))
test_dependencies += {'ir': ir_test_support}
test_suites += {'ir': files(
  'bindings_test.cpp',
  'compare_test.cpp',
  'evaluate_test.cpp',
  'interpreter_test.cpp',
  'overflow_test.cpp',
  'program_test.cpp',
  'slack_test.cpp',
)}
