test_suites += {
  'graphs': files('bipartite_test.cpp', 'cases_test.cpp', 'command_test.cpp', 'doubts_test.cpp', 'edge_list_test.cpp',
    'formats_test.cpp', 'graph_test.cpp', 'malformed_test.cpp', 'samples.cpp', 'tool_formats_test.cpp', 'xml_test.cpp'),
}
