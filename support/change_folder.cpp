#include "support/change_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cstdio>
#include <tuple>
#include <vector>

#include "support/descriptor.h"
#include "support/files.h"
#include "support/pending_file.h"

namespace edgemill {
namespace fs = std::filesystem;
namespace {

// Linking more would take longer than the change is worth.
constexpr int kMostTwinnedFiles = 50'000;

fs::path Hidden(const fs::path& folder, const std::string& role) {
  return folder.parent_path() / ("." + folder.filename().string() + ".edgemill-" + role);
}

bool IsFolder(const fs::path& path) { return fs::is_directory(fs::symlink_status(path)); }

bool Exchange(const fs::path& a, const fs::path& b) {
  return renameat2(AT_FDCWD, a.c_str(), AT_FDCWD, b.c_str(), RENAME_EXCHANGE) == 0;
}

bool LinkTwin(const fs::path& twin, const fs::path& folder) {
  try {
    fs::create_directory(twin, folder);
    int files = 0;
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
      if (++files > kMostTwinnedFiles) return false;
      const fs::path copy = twin / file.lexically_relative(folder);
      if (IsFolder(file)) {
        fs::create_directory(copy, file);
      } else {
        fs::create_hard_link(file, copy);
      }
    }
    return true;
  } catch (const fs::filesystem_error&) {
    return false;
  }
}

bool IsSameOrLater(const fs::path& file, const fs::path& than) {
  struct stat a {};
  struct stat b {};
  return lstat(file.c_str(), &a) == 0 && lstat(than.c_str(), &b) == 0 &&
         std::tie(a.st_mtim.tv_sec, a.st_mtim.tv_nsec) >= std::tie(b.st_mtim.tv_sec, b.st_mtim.tv_nsec);
}

// Removes a twin, having moved to the folder whatever someone else put or saved there.
void Dissolve(const fs::path& twin, const fs::path& folder, const FolderChange& change) {
  if (!fs::exists(twin)) return;
  std::vector<fs::path> theirs;
  for (const fs::path& file : fs::recursive_directory_iterator(twin)) {
    const fs::path name = file.lexically_relative(twin);
    const bool is_missed = IsFolder(file) ? fs::is_empty(file) && !fs::exists(folder / name)
                                          : !IsSameOrLater(folder / name, file) && !change.wrote(twin, name);
    if (is_missed) theirs.push_back(name);
  }
  for (const fs::path& name : theirs) {
    fs::create_directories((folder / name).parent_path());
    fs::rename(twin / name, folder / name);
  }
  fs::remove_all(twin);
}

}  // namespace

void ChangeFolder(const fs::path& given, const FolderChange& change) {
  const fs::path folder = (fs::weakly_canonical(fs::absolute(given)) / "").parent_path();
  fs::create_directories(folder.parent_path());
  // Two changes at once would share a twin.
  const Descriptor parent(open(folder.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  flock(parent.Number(), LOCK_EX);
  const auto hold = HoldInterrupts();
  const fs::path twin = Hidden(folder, "twin");
  // A killed process may have left one.
  Dissolve(twin, folder, change);

  // The twin while it is being made. Nobody else has had a way into it, so it can simply be deleted.
  const TemporaryDirectory draft(Hidden(folder, "draft"));
  if (!fs::exists(folder)) {
    fs::create_directory(draft.Path());
    change.apply(draft.Path());
    return fs::rename(draft.Path(), folder);
  }
  if (!LinkTwin(draft.Path(), folder)) return change.apply(folder);
  change.apply(draft.Path());
  fs::rename(draft.Path(), twin);
  if (!Exchange(folder, twin)) {
    fs::rename(twin, draft.Path());
    return change.apply(folder);
  }
  change.apply(twin);
  Exchange(folder, twin);
  Dissolve(twin, folder, change);
}

}  // namespace edgemill
