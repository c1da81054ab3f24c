test_dependencies += {'passes': ir_test_support}
test_suites += {'passes': files('equivalence_test.cpp', 'structure_test.cpp')}
