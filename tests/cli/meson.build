test_suites += {'cli': files(
  'answers_test.cpp',
  'commands_test.cpp',
  'safety_test.cpp',
  'stored_test.cpp',
)}
