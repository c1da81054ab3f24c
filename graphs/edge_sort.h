#pragma once

#include "graphs/graph.h"
#include "graphs/pages.h"

namespace edgemill::graphs {

// An edge of weight 1, in half the memory.
struct EdgeEnds {
  uint32_t source = 0;
  uint32_t target = 0;
};

// Sorts by source, target and weight. The edges' memory is given back as the result's is first touched.
Csr SortEdges(PageArray<EdgeEnds> edges, uint32_t vertex_count);
Csr SortEdges(PageArray<Edge> edges, uint32_t vertex_count);

}  // namespace edgemill::graphs
