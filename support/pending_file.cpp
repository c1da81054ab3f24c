#include "support/pending_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <cstring>
#include <fstream>
#include <random>

#include "edgemill/support/error.h"

namespace edgemill {
namespace fs = std::filesystem;

PendingFile::PendingFile(const fs::path& path) : path_(path), target_(fs::weakly_canonical(fs::absolute(path))) {
  if (fs::exists(target_) && !fs::is_regular_file(target_))
    throw UserError(fmt::format("cannot write {}: it is not a plain file", path.string()));
  interim_ = target_.parent_path() / fmt::format(".edgemill-{}-{:08x}", getpid(), std::random_device()());
  const mode_t mode = fs::exists(target_) ? 0600 : 0666;
  file_ = Descriptor(open(target_.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode));
  // NFS has no nameless files.
  if (!file_) file_ = Descriptor(open(interim_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode));
  if (!file_) Fail();
}

// Delegating makes the destructor run if `write` throws.
PendingFile::PendingFile(const fs::path& path, const std::function<void(std::ostream&)>& write) : PendingFile(path) {
  std::ofstream out(Contents(), std::ios::binary);
  if (out) write(out);
  out.close();
  if (!out) Fail();
  TakePermissions();
}

PendingFile::~PendingFile() { unlink(interim_.c_str()); }

fs::path PendingFile::Contents() const { return fmt::format("/proc/self/fd/{}", file_.Number()); }

void PendingFile::TakePermissions() const {
  struct stat earlier {};
  if (stat(target_.c_str(), &earlier) != 0) return;
  const int file = file_.Number();
  const bool keeps_group = fchown(file, earlier.st_uid, earlier.st_gid) == 0 || fchown(file, -1, earlier.st_gid) == 0;
  constexpr const char* kAccessList = "system.posix_acl_access";
  std::string list(XATTR_SIZE_MAX, '\0');
  const ssize_t size = getxattr(target_.c_str(), kAccessList, list.data(), list.size());
  if (size <= 0 || fsetxattr(file, kAccessList, list.data(), size, 0) != 0) fremovexattr(file, kAccessList);
  // Another group must not gain what the earlier one was allowed.
  fchmod(file, earlier.st_mode & (keeps_group ? 0777 : 0707));
}

void PendingFile::Commit() {
  const auto hold = HoldInterrupts();
  const auto link_as = [&](const fs::path& name) {
    return linkat(AT_FDCWD, Contents().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
  };
  if (!fs::exists(interim_)) {
    if (link_as(target_)) return;
    if (!link_as(interim_)) Fail();
  }
  if (rename(interim_.c_str(), target_.c_str()) != 0) Fail();
}

void PendingFile::Fail() const {
  throw UserError(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
}

std::unique_lock<std::recursive_mutex> HoldInterrupts() {
  static std::recursive_mutex interrupts;
  return std::unique_lock(interrupts);
}

}  // namespace edgemill
