#include "dsl/load_program.h"

#include <fmt/format.h>

#include <algorithm>

#include "dsl/describer.h"
#include "edgemill/support/error.h"
#include "ir/program_json.h"
#include "support/files.h"
#include "support/installation.h"

namespace edgemill::dsl {
namespace fs = std::filesystem;
namespace {

fs::path AlgorithmFolder() { return ThisInstallation().data / "algorithms"; }

ir::Program LoadSource(const fs::path& source) {
  return ir::ProgramFromJson(RunDescriber(BuildDescriber(source), source), source.string());
}

std::string FileSpelling(const std::string& name) {
  return name == "personalized-pagerank" ? "personalised-pagerank" : name;
}

}  // namespace

ir::Program LoadProgram(const std::string& name_or_path) {
  const fs::path extension = fs::path(name_or_path).extension();
  if (extension == ".json") return ir::ProgramFromJson(ReadFile(name_or_path), name_or_path);
  if (extension == ".cpp" || extension == ".cc" || extension == ".cxx") return LoadSource(name_or_path);
  if (IsShipped(name_or_path)) return LoadSource(AlgorithmFolder() / (FileSpelling(name_or_path) + ".cpp"));
  throw UserError(fmt::format("unknown program \"{}\"; give a .cpp file, saved IR (.json), or one of: {}", name_or_path,
                              fmt::join(ShippedAlgorithms(), ", ")));
}

bool IsShipped(const std::string& name) { return std::ranges::binary_search(ShippedAlgorithms(), FileSpelling(name)); }

std::vector<std::string> ShippedAlgorithms() {
  std::vector<std::string> names;
  for (const fs::path& file : fs::directory_iterator(AlgorithmFolder())) {
    if (file.extension() == ".cpp") names.push_back(file.stem());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace edgemill::dsl
