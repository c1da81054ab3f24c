test_suites += {'target': files('board_json_test.cpp')}
