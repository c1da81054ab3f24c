#pragma once

#include <filesystem>

#include "graphs/graph.h"

namespace edgemill::graphs {

// Throws unless WriteGraph can write to `path` without replacing a file that is not an earlier output of its own.
void CheckOutputPath(const std::filesystem::path& path);

// NAME.csr is one binary file. NAME.offsets is text, with NAME.edges beside it, and NAME.weights and NAME.ids where the
// graph needs them. A failure leaves no file half written.
void WriteGraph(const Graph& graph, const std::filesystem::path& path);

// All that WriteGraph may replace or remove.
std::vector<std::filesystem::path> FilesWritten(const std::filesystem::path& path);

}  // namespace edgemill::graphs
