// For benchmarks: the search that the environment variable SPELLING names.
#include <cstdlib>

#include "bfs_spellings.h"

void Describe(edgemill::Program& program) {
  const char* name = std::getenv("SPELLING");
  edgemill::test::Search search(program);
  (search.*edgemill::test::BfsSpellings().at(name != nullptr ? name : "level"))();
}
