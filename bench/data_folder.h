#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace edgemill::bench {

// What ReadGraph should be given for each of `graphs`, or for the paper's four if there are none. Given a folder, a
// name or a snap:NAME is looked for there and in its snap/, with any extensions, and nothing is downloaded.
std::vector<std::string> LocateGraphs(std::vector<std::string> graphs, const std::filesystem::path& folder);

// A graph's name without its folder, its extensions or snap:.
std::string ShortName(const std::string& graph);

}  // namespace edgemill::bench
