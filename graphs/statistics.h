#pragma once

#include "graphs/graph.h"

namespace edgemill::graphs {

struct DegreeStatistics {
  uint32_t median = 0;  // The lower one, if there are two.
  uint32_t max = 0;
  VertexRank busiest = 0;  // The first vertex with the largest degree.
  uint32_t vertices_with_none = 0;
};

struct Statistics {
  uint32_t self_loops = 0;
  uint32_t duplicates = 0;  // The edges that --drop-duplicates would drop.
  uint32_t isolated = 0;
  DegreeStatistics out_degree;
  DegreeStatistics in_degree;
  double min_weight = 1;
  double max_weight = 1;
};

// The graph must have a vertex.
Statistics Measure(const Graph& graph);

}  // namespace edgemill::graphs
