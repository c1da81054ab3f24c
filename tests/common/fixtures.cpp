#include "fixtures.h"

#include "support/installation.h"

namespace edgemill::test {

std::filesystem::path SourceRoot() { return EDGEMILL_SOURCE_ROOT; }

std::filesystem::path TestData() {
  const char* folder = std::getenv("EDGEMILL_TEST_DATA");
  return folder == nullptr ? "" : folder;
}

bool HasTestData() { return !TestData().empty(); }

Completion RunEdgemill(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), ThisInstallation().libraries / "edgemill");
  return RunCommand({arguments});
}

}  // namespace edgemill::test
