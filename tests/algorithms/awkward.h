// Graphs that try an engine's corners, and BFS and PageRank on them against the textbook.
#pragma once

#include <map>

#include "execute.h"
#include "shapes.h"

namespace edgemill::test {

struct Sizes {
  uint32_t hub_vertices;
  uint32_t hub_edges;
  uint32_t hops;
};

constexpr Sizes kFullSize{100'002, 100'000, 300};
constexpr Sizes kForQuickBuilds{200, 2'000, 12};

std::map<std::string, EdgeList> AwkwardGraphs(int edge_lanes, Sizes sizes);

// On each of them, and on some under stalls.
void CheckAwkwardGraphs(const std::string& algorithm, Hardware hardware, Sizes sizes);

// The same for "bfs" or "pagerank" and then NAME=VALUE for each tuning, over the smallest hardware.
void CheckTuned(const std::string& description);

}  // namespace edgemill::test
