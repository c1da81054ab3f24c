test_suites += {'lowering': files('dataflow_test.cpp', 'descriptions_test.cpp', 'fanout_test.cpp', 'schedule_test.cpp', 'size_test.cpp',
  '../../../tools/costs/shapes.cpp')}
