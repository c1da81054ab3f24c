#pragma once

#include <filesystem>
#include <functional>

namespace edgemill {

// Changes or creates a folder so that its path shows it as it was or as it will be, however the process ends.
//
// `change` is first made to a twin of hard links, which then takes the folder's place while it is made to the folder
// itself; so a shell that is in the folder stays there. It must replace files, never write into them. Where folders
// cannot be exchanged, as on NFS or at a mount point, it is only shielded from interrupts.
void ChangeFolder(const std::filesystem::path& folder, const std::function<void(const std::filesystem::path&)>& change);

}  // namespace edgemill
