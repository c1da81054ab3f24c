algorithm_oracle_sources = files('execute.cpp', 'shapes.cpp', 'textbook.cpp', 'textbook_neighbors.cpp',
  'textbook_vectors.cpp')
awkward_graph_sources = algorithm_oracle_sources + files('awkward.cpp')
test_suites += {'algorithms': algorithm_oracle_sources + files('published_test.cpp', 'seeded_test.cpp')}
