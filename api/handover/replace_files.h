#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "rtlgen/package/package.h"

namespace edgemill::api {

using FileHashes = std::map<std::string, std::string>;  // By relative path.

// The generated file that lists them all, itself included.
struct FileList {
  std::string name;
  FileHashes (*read)(const std::filesystem::path& list);  // Empty if there is no such file.
};

// Replaces the generated files of a folder by `files`, all at once. One that is unchanged keeps its date, so that make
// does not rebuild from it. One that no longer has its earlier hash is renamed instead of lost; returns the new names.
// Throws UserError, having changed nothing, if any other file is in the way.
std::vector<std::filesystem::path> ReplaceFiles(const std::filesystem::path& folder, const rtlgen::Files& files,
                                                const FileList& list);

}  // namespace edgemill::api
