test_suites += {'synth': files('netlist_test.cpp', 'synthesis_test.cpp')}
