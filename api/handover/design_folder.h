#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "api/handover/replace_files.h"
#include "host/runtime/run_image.h"
#include "rtlgen/design.h"

namespace edgemill::api {

inline constexpr const char* kManifest = "design.json";
inline constexpr const char* kBoardMember = "board_description";

// The generated files that a manifest lists, and the manifest itself.
FileHashes ListedFiles(const std::filesystem::path& manifest);

// Runs to put in a design's folder, from MakeRunImage.
struct FolderRuns {
  std::optional<host::RunImage> testbench;
  std::optional<host::RunImage> host;
};

// Writes a folder that stands alone, in place of any earlier design there. The same design gives the same bytes.
// A file of the earlier design that was edited since is kept under a new name; those are returned. Throws UserError,
// having changed nothing, if a file that Edgemill did not write is in the way.
std::vector<std::filesystem::path> WriteDesignFolder(const rtlgen::Design& design, const std::filesystem::path& folder,
                                                     const FolderRuns& runs = {});

}  // namespace edgemill::api
