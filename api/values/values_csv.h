#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "api/values/decimal_marks.h"
#include "graphs/graph.h"
#include "ir/execution.h"

namespace edgemill::api {

// CSV with the header `vertex,<property>,...` and a row for each vertex, ascending, under the graph file's ids.
void WriteValues(std::ostream& out, const ir::Program& program, const graphs::Graph& graph, const ir::Results& results);

// The same with the header `source,target,<property>,...` and a row for each edge, by source and then by target.
void WriteEdgeValues(std::ostream& out, const ir::Program& program, const graphs::Graph& graph,
                     const ir::Results& results);

using InputColumns = decltype(ir::Inputs::columns);

// Reads the properties of `defaults` from a file of that form, whose rows may come in any order. Each takes the column
// of its name; a lone property also takes a lone column of values. A side of a bipartite graph that has no rows keeps
// the defaults.
InputColumns ReadValues(const std::string& path, const ir::Program& program, const graphs::Graph& graph,
                        InputColumns defaults, std::optional<DecimalMark> decimal = {});

}  // namespace edgemill::api
