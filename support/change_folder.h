#pragma once

#include <filesystem>
#include <functional>

namespace edgemill {

struct FolderChange {
  // Made to the given folder. It must replace files, never write into them.
  std::function<void(const std::filesystem::path& folder)> apply;
  // Whether this change or an earlier one wrote the file `name` of a folder, so that a spare copy of it may go.
  std::function<bool(const std::filesystem::path& folder, const std::filesystem::path& name)> wrote;
};

// Changes or creates a folder so that its path shows it as it was or as it will be, however the process ends.
//
// The change is first made to a twin of hard links, which then takes the folder's place while it is made to the folder
// itself; so a shell that is in the folder stays there. What others write into the twin meanwhile is moved back. Where
// there can be no twin, as on NFS or at a mount point, the change is only shielded from interrupts.
void ChangeFolder(const std::filesystem::path& folder, const FolderChange& change);

}  // namespace edgemill
