#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace edgemill {

std::string ReadFile(const std::filesystem::path& path);

// Writes the file whole or not at all: an earlier version survives a failure. Devices and pipes are written in place.
void WriteFile(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);
void WriteFile(const std::filesystem::path& path, std::string_view contents);

// A fresh folder, removed with its contents on destruction.
class TemporaryDirectory {
 public:
  TemporaryDirectory();
  // Clears a place of the caller's choice, where the caller then makes the folder.
  explicit TemporaryDirectory(std::filesystem::path path) : path_(std::move(path)) { Remove(); }
  TemporaryDirectory(const TemporaryDirectory&) = delete;
  TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
  ~TemporaryDirectory() { Remove(); }

  const std::filesystem::path& Path() const { return path_; }

 private:
  void Remove() const;

  std::filesystem::path path_;
};

}  // namespace edgemill
