test_suites += {'layout': awkward_graph_sources + files('decoder.cpp', 'schedule_test.cpp')}
