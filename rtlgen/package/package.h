#pragma once

#include <map>
#include <string>

#include "ir/dataflow/dataflow.h"
#include "rtlgen/netlist/sources.h"
#include "target/board.h"

namespace edgemill::rtlgen {

using Files = std::map<std::string, std::string>;  // Contents by relative path.

// What surrounds a design's Verilog: the files for Vitis and Vivado, the register map, a Makefile and a README. Throws
// UserError if the board names its part or a channel in a way that those tools cannot take.
Files PackageFiles(const ir::Dataflow& design, const target::Board& board, const Sources& verilog);

}  // namespace edgemill::rtlgen
