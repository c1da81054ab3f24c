#pragma once

#include <vector>

#include "ir/dataflow/masters.h"
#include "rtlgen/lowering/engine_program.h"

namespace edgemill::rtlgen {

// The registers that the host fills for this program, on so many pipelines.
std::vector<ir::Argument> ListArguments(const EngineProgram& plan, uint32_t pipelines, const ir::Masters& masters);

// The buffer of one direction's records, which the host reads if it holds an output.
ir::Argument::Role RoleOfRecords(const EngineProgram& plan, ir::Direction direction);

// All but the readouts, which come with the controller's wiring.
ir::HostInterface DescribeHost(const EngineProgram& plan, std::vector<ir::Argument> arguments);

// The position of an argument in the list, by its role, index, element and pipeline.
uint32_t FindArgument(const std::vector<ir::Argument>& arguments, const ir::Argument& wanted);

// The argument that a parameter's or a count's leaf reads.
ir::Argument ArgumentOf(const ir::Node& leaf);

}  // namespace edgemill::rtlgen
