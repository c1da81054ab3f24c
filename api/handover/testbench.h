#pragma once

#include "host/runtime/run_image.h"
#include "rtlgen/design.h"
#include "rtlgen/package/package.h"

namespace edgemill::api {

// The files of testbench/: a Verilog host and memory around the design, and the image as hexadecimal text.
rtlgen::Files TestbenchFiles(const rtlgen::Design& design, const host::RunImage& image);

}  // namespace edgemill::api
