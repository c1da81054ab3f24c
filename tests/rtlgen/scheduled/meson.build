test_suites += {'scheduled': awkward_graph_sources + files('engine_test.cpp', 'hbm_test.cpp', 'skew_test.cpp')}
