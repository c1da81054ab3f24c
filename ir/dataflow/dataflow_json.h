#pragma once

#include <string>

#include "ir/dataflow/dataflow.h"

namespace edgemill::ir {

// A versioned document of the design's modules, streams, wires and kernels. It holds the program and the schedule that
// they follow from, so ProgramFromJson and LoadSchedule both open it.
// It opens as `source`, since the optimised program has lost its checks.
std::string DataflowToJson(const Dataflow& design, const Program& source);

}  // namespace edgemill::ir
