#pragma once

#include <filesystem>
#include <memory>

#include "host/runtime/device.h"
#include "host/runtime/xrt_target.h"
#include "rtlgen/design.h"

namespace edgemill::host {

XrtTarget XrtTargetOf(const rtlgen::Design& design);

// Loads an xclbin that was linked from this design's folder on the card with that index. Throws ToolError if Edgemill
// was built without XRT, and UserError if there is no such card or the file holds another design.
std::unique_ptr<Device> OpenXrtBoard(const std::filesystem::path& xclbin, const rtlgen::Design& design,
                                     uint32_t card = 0);

}  // namespace edgemill::host
