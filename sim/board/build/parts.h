// Cuts a design into parts that are built and cached one by one, so that an edit rebuilds only the part that it is in.
#pragma once

#include <vector>

#include "rtlgen/design.h"
#include "rtlgen/netlist/netlist.h"

namespace edgemill::sim {

// One instance of the top module. It has the engine's clock on clk_i, which is not among `pins`.
struct Part {
  rtlgen::Sources sources;
  std::vector<rtlgen::Port> pins;
  std::string instance;
};

struct Parts {
  rtlgen::Sources root;  // The rest of the design. It has a port INSTANCE_PIN for each pin of each part.
  std::vector<Part> parts;
};

// Takes out whatever holds the program's arithmetic or a user's Verilog, and whatever is large. Neither the design's
// name nor its source lines are left, so designs share the parts that they have in common.
Parts CutIntoParts(const rtlgen::Design& design);

// So that Verilator's messages name the user's own files.
rtlgen::Sources WithLineMarks(rtlgen::Sources sources, const std::vector<rtlgen::Replacement>& replaced);
// As those messages have it.
std::string MarkedName(const rtlgen::Replacement& replacement);

}  // namespace edgemill::sim
