#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "rtlgen/netlist/sources.h"
#include "support/hash.h"

namespace edgemill::sim {

void HashSources(const rtlgen::Sources& sources, Sha256& hash);

// Writes every file under `folder`, and returns the relative paths of the Verilog modules among them.
std::vector<std::string> WriteSources(const rtlgen::Sources& sources, const std::filesystem::path& folder);

}  // namespace edgemill::sim
