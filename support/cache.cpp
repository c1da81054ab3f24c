#include "support/cache.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <mutex>
#include <set>
#include <vector>

#include "edgemill/support/error.h"
#include "support/descriptor.h"
#include "support/files.h"
#include "support/hash.h"

// Beside an entry KIND/KEY lie KEY.lock, which its builder or remover holds, and while it is being built KEY.building.
// In it lies a seal, the hash of its other files, on which its users hold shared locks. The seal's date is the last
// use.
namespace edgemill {
namespace fs = std::filesystem;
namespace {

constexpr const char* kSeal = ".seal";
constexpr double kDefaultGigabytes = 5;
constexpr size_t kEntriesKeptInUse = 128;  // More than a simulator has parts.

std::optional<fs::path> FolderFromEnvironment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return fs::absolute(value);
}

fs::path LockOf(fs::path entry) { return entry += ".lock"; }
fs::path AttemptsOf(fs::path entry) { return entry += ".building"; }

// Empty if another holds it and `how` does not wait, or if the cache cannot be written.
Descriptor Lock(const fs::path& entry, int how) {
  while (true) {
    Descriptor lock(open(LockOf(entry).c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0666));
    struct stat status {};
    if (!lock || flock(lock.Number(), how) != 0 || fstat(lock.Number(), &status) != 0) return Descriptor();
    // Its last holder may have removed it.
    if (status.st_nlink > 0) return lock;
  }
}

std::string SealOf(const fs::path& entry) {
  Sha256 hash;
  for (const fs::path& file : std::set<fs::path>(fs::recursive_directory_iterator(entry), {})) {
    if (file.filename() == kSeal || fs::is_directory(file)) continue;
    const bool runs = (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
    hash.AddField(file.lexically_relative(entry).string()).AddField(runs ? "x" : "").AddField(ReadFile(file));
  }
  return hash.Finish();
}

bool IsIntact(const fs::path& entry) {
  try {
    return ReadFile(entry / kSeal) == SealOf(entry);
  } catch (const std::runtime_error&) {
    return false;
  }
}

void KeepInUse(Descriptor seal) {
  static std::mutex mutex;
  static std::deque<Descriptor> in_use;
  const std::lock_guard lock(mutex);
  futimens(seal.Number(), nullptr);
  in_use.push_back(std::move(seal));
  if (in_use.size() > kEntriesKeptInUse) in_use.pop_front();
}

struct CacheEntry {
  fs::file_time_type last_use;  // The earliest of all for what a killed build left.
  fs::path path;
  uint64_t bytes = 0;
};

uint64_t BytesUnder(const fs::path& folder) {
  uint64_t bytes = 0;
  std::error_code gone;
  for (fs::recursive_directory_iterator file(folder, gone); file != end(file); file.increment(gone)) {
    const uint64_t size = file->file_size(gone);
    bytes += gone ? 0 : size;
  }
  return bytes;
}

// Known by their locks or seals, since the cache may have been put among other files. The least recently used come
// first.
std::vector<CacheEntry> ListEntries() {
  std::vector<CacheEntry> entries;
  std::error_code ignored;
  for (const fs::directory_entry& kind : fs::directory_iterator(CacheRoot(), ignored)) {
    if (kind.is_symlink()) continue;
    std::set<fs::path> paths;
    for (const fs::path& path : fs::directory_iterator(kind, ignored)) {
      const std::string key = path.stem();
      const bool is_hash = key.size() == 64 && key.find_first_not_of("0123456789abcdef") == std::string::npos;
      if (is_hash && (path.extension() == ".lock" || fs::exists(path / kSeal, ignored)))
        paths.insert(kind.path() / key);
    }
    for (const fs::path& path : paths)
      entries.push_back({fs::last_write_time(path / kSeal, ignored), path, BytesUnder(path)});
  }
  std::ranges::sort(entries, {}, &CacheEntry::last_use);
  return entries;
}

bool RemoveUnlessInUse(const fs::path& entry) {
  const Descriptor lock = Lock(entry, LOCK_EX | LOCK_NB);
  const Descriptor seal(open((entry / kSeal).c_str(), O_RDWR | O_CLOEXEC));
  if (!lock || (seal && flock(seal.Number(), LOCK_EX | LOCK_NB) != 0)) return false;
  std::error_code ignored;
  for (const fs::path& path : {entry, AttemptsOf(entry), LockOf(entry)}) fs::remove_all(path, ignored);
  return true;
}

uint64_t TotalBytes(const std::vector<CacheEntry>& entries) {
  uint64_t bytes = 0;
  for (const CacheEntry& entry : entries) bytes += entry.bytes;
  return bytes;
}

void Trim(uint64_t limit) {
  const std::vector<CacheEntry> entries = ListEntries();
  uint64_t bytes = TotalBytes(entries);
  for (const CacheEntry& entry : entries) {
    const bool is_unsealed = entry.last_use == fs::file_time_type::min();
    if ((is_unsealed || bytes > limit) && RemoveUnlessInUse(entry.path)) bytes -= entry.bytes;
  }
}

Descriptor LockToBuild(const fs::path& entry) {
  std::error_code ignored;
  fs::create_directories(entry.parent_path(), ignored);
  if (Descriptor lock = Lock(entry, LOCK_EX)) return lock;
  throw UserError(fmt::format("cannot write to the cache {}: {}; set EDGEMILL_CACHE to a writable folder",
                              CacheRoot().string(), std::strerror(errno)));
}

// The caller holds the entry's lock.
fs::path Fill(const fs::path& entry, const FillEntry& build) {
  const uint64_t limit = CacheLimit();
  // Children of a killed build may still be writing, so each attempt has a folder of its own.
  const TemporaryDirectory attempts(AttemptsOf(entry));
  const fs::path attempt = attempts.Path() / std::to_string(getpid());
  fs::create_directories(attempt);
  build(attempt);
  WriteFile(attempt / kSeal, SealOf(attempt));
  Descriptor seal(open((attempt / kSeal).c_str(), O_RDONLY | O_CLOEXEC));
  flock(seal.Number(), LOCK_SH);
  KeepInUse(std::move(seal));
  fs::remove_all(entry);
  fs::rename(attempt, entry);
  Trim(limit);
  return entry;
}

}  // namespace

fs::path CacheRoot() {
  if (const auto folder = FolderFromEnvironment("EDGEMILL_CACHE")) return *folder;
  if (const auto folder = FolderFromEnvironment("XDG_CACHE_HOME")) return *folder / "edgemill";
  if (const auto folder = FolderFromEnvironment("HOME")) return *folder / ".cache/edgemill";
  throw UserError("HOME is not set; set EDGEMILL_CACHE to a folder for built designs");
}

std::optional<fs::path> FindCached(std::string_view kind, std::string_view key) {
  fs::path entry = CacheRoot() / kind / key;
  Descriptor seal(open((entry / kSeal).c_str(), O_RDONLY | O_CLOEXEC));
  if (!seal) return std::nullopt;
  flock(seal.Number(), LOCK_SH);
  if (!IsIntact(entry)) return std::nullopt;
  KeepInUse(std::move(seal));
  return entry;
}

fs::path BuildCached(std::string_view kind, std::string_view key, const FillEntry& build) {
  if (const auto found = FindCached(kind, key)) return *found;
  const fs::path entry = CacheRoot() / kind / key;
  const Descriptor lock = LockToBuild(entry);
  return FindCached(kind, key) ? entry : Fill(entry, build);
}

fs::path RebuildCached(std::string_view kind, std::string_view key, const FillEntry& build) {
  const fs::path entry = CacheRoot() / kind / key;
  const Descriptor lock = LockToBuild(entry);
  return Fill(entry, build);
}

uint64_t CacheLimit() {
  const char* text = std::getenv("EDGEMILL_CACHE_GB");
  if (text == nullptr || *text == '\0') return static_cast<uint64_t>(kDefaultGigabytes * 1e9);
  char* end = nullptr;
  const double gigabytes = std::strtod(text, &end);
  if (*end != '\0' || !(gigabytes >= 0))
    throw UserError(fmt::format("EDGEMILL_CACHE_GB is '{}'; give a number of gigabytes, such as 0.5 or 20", text));
  return static_cast<uint64_t>(std::min(gigabytes, 1e9) * 1e9);
}

uint64_t CacheBytes() { return TotalBytes(ListEntries()); }

void ClearCache() {
  for (const CacheEntry& entry : ListEntries()) RemoveUnlessInUse(entry.path);
}

}  // namespace edgemill
