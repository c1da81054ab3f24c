#include "edgemill/sim/handover/replace_files.h"

#include <fmt/core.h>

#include <list>
#include <ostream>
#include <set>

#include "edgemill/support/change_folder.h"
#include "edgemill/support/error.h"
#include "edgemill/support/files.h"
#include "edgemill/support/hash.h"
#include "edgemill/support/pending_file.h"

namespace edgemill::sim {
namespace fs = std::filesystem;
namespace {

bool Exists(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

bool Holds(const fs::path& path, const std::string& text) {
  return fs::is_regular_file(path) && ReadFile(path) == text;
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
  for (; !inner.empty() && !fs::is_symlink(folder / inner) && fs::is_empty(folder / inner); inner = inner.parent_path())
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

// Writes all before it changes any, so that a full disk changes nothing. Returns the names of what it set aside.
std::vector<fs::path> Update(const fs::path& folder, const FileHashes& earlier, const rtlgen::Files& files) {
  std::list<PendingFile> pending;
  for (const auto& [name, text] : files) {
    fs::create_directories((folder / name).parent_path());
    if (!Holds(folder / name, text))
      pending.emplace_back(folder / name, [&contents = text](std::ostream& out) { out << contents; });
  }
  std::vector<fs::path> kept;
  std::vector<fs::path> removed;
  for (const auto& [name, hash] : earlier) {
    const fs::path path = folder / name;
    if (!Exists(path) || (files.contains(name) && Holds(path, files.at(name)))) continue;
    if (!fs::is_regular_file(path) || HashOfFile(ReadFile(path)) != hash) {
      kept.push_back(SetAside(path).lexically_relative(folder));
    } else if (!files.contains(name)) {
      removed.emplace_back(name);
    }
  }
  for (PendingFile& file : pending) file.Commit();
  for (const fs::path& name : removed) {
    fs::remove(folder / name);
    RemoveEmptyFolders(folder, name.parent_path());
  }
  return kept;
}

}  // namespace

std::string HashOfFile(std::string_view contents) { return Sha256().Add(std::as_bytes(std::span(contents))).Finish(); }

std::vector<fs::path> ReplaceFiles(const fs::path& folder, const FileHashes& earlier, const rtlgen::Files& files) {
  RefuseWhatIsInTheWay(folder, earlier, files);
  std::set<fs::path> kept;
  const auto update = [&](const fs::path& place) {
    for (const fs::path& name : Update(place, earlier, files)) kept.insert(folder / name);
  };
  // Such a folder may be /tmp or a home, which must stay in its place even for a moment.
  const bool is_foreign = earlier.empty() && fs::exists(folder) && !fs::is_empty(folder);
  if (is_foreign) {
    const auto hold = HoldInterrupts();
    update(folder);
  } else {
    ChangeFolder(folder, update);
  }
  return {kept.begin(), kept.end()};
}

}  // namespace edgemill::sim
