test_suites += {'board': files('board_test.cpp', 'traffic_design.cpp')}
