test_suites += {'workbench': awkward_graph_sources + files(
  'edits.cpp',
  'faults_test.cpp',
  'folder_test.cpp',
  'profile_test.cpp',
  'replace_test.cpp',
  'trace_test.cpp',
)}
