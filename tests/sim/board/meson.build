test_suites += {'board': files('board_json_test.cpp', 'board_test.cpp', 'traffic_design.cpp')}
