#include "sim/source_files.h"

#include "support/files.h"

namespace edgemill::sim {

void HashSources(const rtlgen::Sources& sources, Sha256& hash) {
  hash.AddField(sources.top);
  for (const auto& [name, text] : sources.files) hash.AddField(name).AddField(text);
}

std::vector<std::string> WriteSources(const rtlgen::Sources& sources, const std::filesystem::path& folder) {
  std::vector<std::string> modules;
  for (const auto& [name, text] : sources.files) {
    std::filesystem::create_directories((folder / name).parent_path());
    WriteFile(folder / name, text);
    if (name.ends_with(".v") || name.ends_with(".sv")) modules.push_back(name);
  }
  return modules;
}

}  // namespace edgemill::sim
