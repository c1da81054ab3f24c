#pragma once

#include <vector>

#include "edgemill/ir/lowering/engine_program.h"

namespace edgemill::ir {

// The registers that the host fills for this program, on so many pipelines.
std::vector<Argument> ListArguments(const EngineProgram& plan, uint32_t pipelines);

// All but the readouts, which come with the controller's wiring.
HostInterface DescribeHost(const EngineProgram& plan, std::vector<Argument> arguments);

// The position of an argument in the list, by its role, index, element and pipeline.
uint32_t FindArgument(const std::vector<Argument>& arguments, const Argument& wanted);

// The argument that a parameter's or a count's leaf reads.
Argument ArgumentOf(const Node& leaf);

}  // namespace edgemill::ir
