#pragma once

#include "edgemill/rtlgen/package/package.h"
#include "edgemill/sim/design.h"
#include "edgemill/sim/runtime/run_image.h"

namespace edgemill::sim {

// The files of testbench/: a Verilog host and memory around the design, and the image as hexadecimal text.
rtlgen::Files TestbenchFiles(const Design& design, const RunImage& image);

}  // namespace edgemill::sim
