#pragma once

#include <map>
#include <string>

#include "ir/dataflow/dataflow.h"

namespace edgemill::rtlgen {

using Blanks = std::map<std::string, std::string>;  // What replaces each @NAME@ of templates/package/.

// The arguments and readouts of the register map, one a line, in the forms that the package's files take.
Blanks DescribeRegisters(const ir::Dataflow& design, const std::string& top);

}  // namespace edgemill::rtlgen
