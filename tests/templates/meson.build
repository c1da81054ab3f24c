test_suites += {'templates': files('streams_test.cpp')}
