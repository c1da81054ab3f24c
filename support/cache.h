#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>

namespace edgemill {

// $EDGEMILL_CACHE, else edgemill/ in the XDG cache folder.
std::filesystem::path CacheRoot();

// The entry for a content hash, if it is there and just as it was built. It is not removed while it is among the last
// few that a living process has asked for.
std::optional<std::filesystem::path> FindCached(std::string_view kind, std::string_view key);

// The same, but filled by `build` if it is missing or damaged. The folder that `build` fills is renamed once it
// returns, so a killed build is never taken for an entry; a second process waits for the first. Then the entries that
// were used longest ago are removed, until the cache is within its limit.
using FillEntry = std::function<void(const std::filesystem::path&)>;
std::filesystem::path BuildCached(std::string_view kind, std::string_view key, const FillEntry& build);
// Builds it even if it is there.
std::filesystem::path RebuildCached(std::string_view kind, std::string_view key, const FillEntry& build);

// $EDGEMILL_CACHE_GB, or a default, in bytes.
uint64_t CacheLimit();

// What the entries take. Downloads are not among them.
uint64_t CacheBytes();

// Removes every entry that is not in use, and no file of anyone else's.
void ClearCache();

}  // namespace edgemill
