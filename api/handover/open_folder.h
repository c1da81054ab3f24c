#pragma once

#include <filesystem>

#include "rtlgen/design.h"

namespace edgemill::api {

// The design that WriteDesignFolder wrote there, with its Verilog as it stands now. Each file that is not as
// Edgemill generated it is one of the design's replacements. Throws UserError unless this Edgemill can drive it.
rtlgen::Design OpenDesignFolder(const std::filesystem::path& folder);

}  // namespace edgemill::api
