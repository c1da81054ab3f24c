test_suites += {'templates': files('parameters_test.cpp', 'streams_test.cpp')}
