test_suites += {'target': files('board_json_test.cpp', 'hbm_test.cpp')}
