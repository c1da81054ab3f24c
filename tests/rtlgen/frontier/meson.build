test_suites += {'frontier': algorithm_oracle_sources + files('derive_test.cpp', 'prover_test.cpp', 'thin_test.cpp')}
