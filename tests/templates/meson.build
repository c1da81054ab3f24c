test_suites += {'streams': files('streams_test.cpp')}
