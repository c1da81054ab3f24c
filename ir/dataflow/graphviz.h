#pragma once

#include <string>

#include "ir/dataflow/dataflow.h"

namespace edgemill::ir {

// The modules and their streams in Graphviz's language, one box a pipeline. Links that cannot stall are dashed.
std::string ToGraphviz(const Dataflow& design);

}  // namespace edgemill::ir
