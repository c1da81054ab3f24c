#include "edgemill/support/change_folder.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cstdio>

#include "edgemill/support/descriptor.h"
#include "edgemill/support/pending_file.h"

namespace edgemill {
namespace fs = std::filesystem;
namespace {

// Linking more would take longer than the change is worth.
constexpr int kMostTwinnedFiles = 50'000;

class Twin {
 public:
  // A killed process may have left one, which holds nothing that the folder should have and lacks.
  explicit Twin(const fs::path& folder)
      : folder_(folder), path_(folder.parent_path() / ("." + folder.filename().string() + ".edgemill-twin")) {
    Remove();
  }
  Twin(const Twin&) = delete;
  Twin& operator=(const Twin&) = delete;
  ~Twin() { Remove(); }

  const fs::path& Path() const { return path_; }

  bool Link() const {
    std::error_code error;
    int files = 0;
    for (fs::recursive_directory_iterator file(folder_, error); file != end(file); file.increment(error)) {
      if (++files > kMostTwinnedFiles) return false;
    }
    using enum fs::copy_options;
    if (!error) fs::copy(folder_, path_, recursive | copy_symlinks | create_hard_links, error);
    return !error;
  }

  bool Exchange() const { return renameat2(AT_FDCWD, folder_.c_str(), AT_FDCWD, path_.c_str(), RENAME_EXCHANGE) == 0; }

 private:
  void Remove() const {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  fs::path folder_;
  fs::path path_;
};

}  // namespace

void ChangeFolder(const fs::path& folder, const std::function<void(const fs::path&)>& change) {
  const fs::path real = (fs::weakly_canonical(fs::absolute(folder)) / "").parent_path();
  fs::create_directories(real.parent_path());
  // Two changes at once would share a twin.
  const Descriptor parent(open(real.parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  flock(parent.Number(), LOCK_EX);
  const auto hold = HoldInterrupts();
  const Twin twin(real);
  if (!fs::exists(real)) {
    fs::create_directory(twin.Path());
    change(twin.Path());
    return fs::rename(twin.Path(), real);
  }
  if (!twin.Link()) return change(real);
  change(twin.Path());
  if (!twin.Exchange()) return change(real);
  change(twin.Path());
  twin.Exchange();
}

}  // namespace edgemill
