#pragma once

// With xrt_calls.h, the only code that uses XRT. Edgemill loads it on demand, and each design's host program has a
// copy.

#include <string>

#include "host/runtime/device.h"
#include "host/runtime/xrt_target.h"

namespace edgemill::host {

// Loads the xclbin on the card with that index, and returns a new Device. Throws std::runtime_error if it cannot.
extern "C" Device* EdgemillNewXrtDevice(const std::string& xclbin, uint32_t card, const XrtTarget& target);

}  // namespace edgemill::host
