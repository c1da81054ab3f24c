#pragma once

#include <iosfwd>
#include <map>
#include <string>
#include <vector>

#include "graphs/graph.h"
#include "ir/execution.h"

namespace edgemill::api {

// CSV with the header `vertex,<property>,...` and a row for each vertex, ascending, under the graph file's ids.
void WriteValues(std::ostream& out, const ir::Program& program, const graphs::Graph& graph, const ir::Results& results);

// Reads the given properties from a file of that form, whose rows may come in any order. Each takes the column of its
// name; a lone property also takes a lone column of values.
std::map<ir::PropertyId, std::vector<ir::Bits>> ReadValues(const std::string& path, const ir::Program& program,
                                                           const graphs::Graph& graph,
                                                           const std::vector<ir::PropertyId>& properties);

}  // namespace edgemill::api
