#include "support/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <sstream>

#include "edgemill/support/error.h"
#include "support/file_guard.h"
#include "support/pending_file.h"

namespace edgemill {
namespace fs = std::filesystem;

std::string ReadFile(const fs::path& path) {
  NoteInput(path);
  if (fs::is_directory(path)) throw UserError(fmt::format("cannot read {}: it is a folder", path.string()));
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw UserError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  std::ostringstream contents;
  contents << file.rdbuf();
  return std::move(contents).str();
}

void WriteFile(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  // /dev/stdout may lead to a regular file, which others are writing too.
  const bool is_stream = path.parent_path() == "/dev" || path.parent_path() == "/dev/fd" ||
                         (fs::exists(path) && !fs::is_regular_file(path));
  if (!is_stream) return PendingFile(path, write).Commit();
  std::ofstream file(path, std::ios::binary | std::ios::app);
  if (file) write(file);
  file.close();
  if (!file) throw UserError(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
}

void WriteFile(const fs::path& path, std::string_view contents) {
  WriteFile(path, [&](std::ostream& out) { out << contents; });
}

TemporaryDirectory::TemporaryDirectory() {
  std::string name = fs::temp_directory_path() / "edgemill-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw ToolError(fmt::format("cannot create {}: {}", name, std::strerror(errno)));
  path_ = name;
}

void TemporaryDirectory::Remove() const {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace edgemill
