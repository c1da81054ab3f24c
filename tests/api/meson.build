test_dependencies += {'api': ir_test_support}
test_suites += {'api': files('bindings_test.cpp', 'library_test.cpp', 'loaded_graph_test.cpp')}
