#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <mutex>

#include "support/descriptor.h"

namespace edgemill {

// A whole file that has no name until it is committed, so a process that is killed before then leaves nothing behind.
// It takes the owner and permissions of the file that it replaces.
class PendingFile {
 public:
  PendingFile(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  // Where it can be read meanwhile.
  std::filesystem::path Contents() const;
  void Commit();

 private:
  explicit PendingFile(const std::filesystem::path& path);

  void TakePermissions() const;
  [[noreturn]] void Fail() const;

  std::filesystem::path path_;
  std::filesystem::path target_;  // With links followed.
  std::filesystem::path interim_;
  Descriptor file_;
};

// Held around changes that must be made together. Whatever ends the process on a signal takes it first.
[[nodiscard]] std::unique_lock<std::recursive_mutex> HoldInterrupts();

}  // namespace edgemill
