#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "edgemill/sim/design.h"
#include "edgemill/sim/runtime/run_image.h"

namespace edgemill::sim {

// Runs to put in a design's folder, from MakeRunImage.
struct FolderRuns {
  std::optional<RunImage> testbench;
  std::optional<RunImage> host;
};

// Writes a folder that stands alone, in place of any earlier design there. The same design gives the same bytes.
// A file of the earlier design that was edited since is kept under a new name; those are returned. Throws UserError,
// having changed nothing, if a file that Edgemill did not write is in the way.
std::vector<std::filesystem::path> WriteDesignFolder(const Design& design, const std::filesystem::path& folder,
                                                     const FolderRuns& runs = {});

}  // namespace edgemill::sim
