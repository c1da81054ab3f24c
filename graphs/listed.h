#pragma once

#include <span>

#include "graphs/graph.h"
#include "graphs/options.h"

namespace edgemill::graphs {

// A graph as another program holds it in memory. Its edges name their ends by number.
struct ListedGraph {
  std::string name;  // Such as "the NetworkX graph", for messages.
  // Distinct, and in any order. With none it is a matrix, whose ids are its rows' and its columns' numbers.
  std::vector<std::string> ids;
  uint64_t rows = 0, columns = 0;
  std::span<const uint32_t> sources, targets;
  std::span<const double> weights;  // Empty if all are 1.
  bool is_undirected = false;       // Each edge then stands for both its directions.
  std::string weight_doubt;         // As a WeightDoubt's cause.
};

// As ReadGraph makes of a file that says the same.
Graph GraphFromLists(const ListedGraph& listed, const ReadOptions& options);

}  // namespace edgemill::graphs
