#pragma once

#include <string>

#include "ir/program.h"

namespace edgemill::ir::passes {

// An expression's top few levels, for a remark: "rank[u] / Float32(out_degree[u])". The swept vertex is v.
std::string Describe(const Program& program, NodeId root);

}  // namespace edgemill::ir::passes
