#pragma once

#include <filesystem>
#include <memory>

#include "edgemill/sim/design.h"
#include "edgemill/sim/device.h"
#include "edgemill/sim/runtime/xrt_target.h"

namespace edgemill::sim {

XrtTarget XrtTargetOf(const Design& design);

// Loads an xclbin that was linked from this design's folder on the card with that index. Throws ToolError if Edgemill
// was built without XRT, and UserError if there is no such card or the file holds another design.
std::unique_ptr<Device> OpenXrtBoard(const std::filesystem::path& xclbin, const Design& design, uint32_t card = 0);

}  // namespace edgemill::sim
