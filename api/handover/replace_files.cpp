#include "api/handover/replace_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <list>
#include <ostream>
#include <set>

#include "edgemill/support/error.h"
#include "support/change_folder.h"
#include "support/files.h"
#include "support/hash.h"
#include "support/pending_file.h"

namespace edgemill::api {
namespace fs = std::filesystem;
namespace {

bool Exists(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

bool Holds(const fs::path& path, const std::string& text) {
  return fs::is_regular_file(path) && ReadFile(path) == text;
}

bool HasHash(const fs::path& path, const std::string& hash) {
  return fs::is_regular_file(path) && HashOfFile(ReadFile(path)) == hash;
}

void RefuseIfInTheWay(const fs::path& path, bool is_in_the_way) {
  if (!is_in_the_way) return;
  throw UserError(
      fmt::format("{} is in the way, and Edgemill did not write it; move it, or choose another folder", path.string()));
}

fs::path SetAside(const fs::path& path) {
  fs::path kept = path.string() + ".edited";
  for (int count = 2; Exists(kept); ++count) kept = fmt::format("{}.edited{}", path.string(), count);
  fs::rename(path, kept);
  return kept;
}

void RemoveEmptyFolders(const fs::path& folder, fs::path inner) {
  for (; !inner.empty() && fs::is_directory(fs::symlink_status(folder / inner)) && fs::is_empty(folder / inner);
       inner = inner.parent_path())
    fs::remove(folder / inner);
}

void RefuseWhatIsInTheWay(const fs::path& folder, const FileHashes& earlier, const rtlgen::Files& files) {
  for (const auto& [name, text] : files) {
    const fs::path path = folder / name;
    RefuseIfInTheWay(path, Exists(path) && !earlier.contains(name) && !Holds(path, text));
    for (fs::path above = path.parent_path(); above.has_relative_path(); above = above.parent_path())
      RefuseIfInTheWay(above, Exists(above) && !fs::is_directory(above));
  }
}

// Writes all before it changes any, so that a full disk changes nothing. The list goes last, so that it names every
// earlier file that is still there. Returns the names of what it set aside.
std::vector<fs::path> Update(const fs::path& folder, const FileHashes& earlier, const rtlgen::Files& files,
                             const std::string& list) {
  std::list<PendingFile> pending;
  for (const auto& [name, text] : files) {
    fs::create_directories((folder / name).parent_path());
    if (Holds(folder / name, text)) continue;
    pending.emplace(name == list ? pending.end() : pending.begin(), folder / name,
                    [&contents = text](std::ostream& out) { out << contents; });
  }
  std::vector<fs::path> kept;
  std::set<fs::path> emptied;
  for (const auto& [name, hash] : earlier) {
    const fs::path path = folder / name;
    if (!Exists(path) || (files.contains(name) && Holds(path, files.at(name)))) continue;
    if (!HasHash(path, hash)) {
      kept.push_back(SetAside(path).lexically_relative(folder));
    } else if (!files.contains(name)) {
      fs::remove(path);
      emptied.insert(fs::path(name).parent_path());
    }
  }
  for (PendingFile& file : pending) file.Commit();
  for (const fs::path& inner : emptied) RemoveEmptyFolders(folder, inner);
  return kept;
}

}  // namespace

std::vector<fs::path> ReplaceFiles(const fs::path& folder, const rtlgen::Files& files, const FileList& list) {
  const FileHashes earlier = list.read(folder / list.name);
  RefuseWhatIsInTheWay(folder, earlier, files);
  std::set<fs::path> kept;
  const auto apply = [&](const fs::path& place) {
    for (const fs::path& name : Update(place, earlier, files, list.name)) kept.insert(folder / name);
  };
  const auto wrote = [&](const fs::path& place, const fs::path& name) {
    return std::ranges::any_of(std::array{earlier, list.read(place / list.name)}, [&](const FileHashes& hashes) {
      return hashes.contains(name) && HasHash(place / name, hashes.at(name));
    });
  };
  ChangeFolder(folder, {apply, wrote});
  return {kept.begin(), kept.end()};
}

}  // namespace edgemill::api
