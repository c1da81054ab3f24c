// Designs that hold a user's Verilog.
#pragma once

#include "rtlgen/design.h"
#include "rtlgen/netlist/synthesis_report.h"

namespace edgemill::api {

// As rtlgen::CompileDesign, and then checks the replacements where they stand in it.
rtlgen::Design CompileChecked(const ir::Program& program, const rtlgen::DesignOptions& options);

// The cost table knows only Edgemill's own modules, so Yosys synthesises each instance that holds a replacement.
rtlgen::SynthesisReport EstimateWithReplacements(const rtlgen::Design& design);

// Of instances that Yosys synthesises alone, each between registers.
struct ModulesCost {
  target::Resources resources;
  double delay_ns = 0;
};

// Of the instances that hold a replacement in `replaced`, as `design` has them: that one, or the same with none.
ModulesCost CostOfReplaced(const rtlgen::Design& design, const rtlgen::Design& replaced);

}  // namespace edgemill::api
