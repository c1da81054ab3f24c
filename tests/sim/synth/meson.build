test_suites += {'synth': files('synthesis_test.cpp')}
