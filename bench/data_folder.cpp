#include "bench/data_folder.h"

#include <fmt/format.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "graphs/datasets.h"
#include "graphs/text/words.h"

namespace edgemill::bench {
namespace fs = std::filesystem;
namespace {

// Of a file and its compressed or converted copies, the one with the shortest name.
fs::path FindIn(const fs::path& folder, const std::string& name) {
  if (fs::is_regular_file(folder / name)) return folder / name;
  std::vector<fs::path> found;
  if (!fs::is_directory(folder)) return {};
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (fs::is_regular_file(file) && graphs::Lowercase(ShortName(file)) == graphs::Lowercase(name))
      found.push_back(file);
  }
  if (found.empty()) return {};
  return std::ranges::min(found, {}, [](const fs::path& file) { return std::pair(file.native().size(), file); });
}

std::string Locate(const std::string& graph, const fs::path& folder) {
  const bool is_dataset = graphs::IsDataset(graph);
  const std::string name = is_dataset ? ShortName(graph) : graph;
  for (const fs::path& place : {folder, folder / "snap"}) {
    if (const fs::path file = FindIn(place, name); !file.empty()) return file;
  }
  if (!is_dataset) return graph;
  throw UserError(fmt::format("--data: neither {0} nor {1} holds {2}; add {2}.txt.gz, or name the graphs with --graphs",
                              folder.string(), (folder / "snap").string(), name));
}

}  // namespace

std::vector<std::string> LocateGraphs(std::vector<std::string> graphs, const fs::path& folder) {
  if (graphs.empty()) graphs = {"snap:email-Eu-core", "snap:wiki-Vote", "snap:soc-Epinions1", "snap:soc-Slashdot0902"};
  if (folder.empty()) return graphs;
  if (!fs::is_directory(folder)) throw UserError(fmt::format("--data: {} is not a folder", folder.string()));
  for (std::string& graph : graphs) graph = Locate(graph, folder);
  return graphs;
}

std::string ShortName(const std::string& graph) {
  if (graphs::IsDataset(graph)) return graph.substr(graph.find(':') + 1);
  const std::string name = fs::path(graph).filename();
  return name.substr(0, name.find('.', 1));
}

}  // namespace edgemill::bench
