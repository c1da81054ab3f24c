test_suites += {'cycles': awkward_graph_sources + files('commands_test.cpp', 'error_test.cpp')}
