#include "cli/output_files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <set>

#include "edgemill/support/error.h"

namespace edgemill::cli {
namespace fs = std::filesystem;
namespace {

void CheckWritable(const std::string& file) {
  if (file == "-") throw UserError("cannot write to -; name a file, or /dev/stdout");
  if (fs::is_directory(file)) throw UserError(fmt::format("cannot write {}: it is a folder", file));
  const fs::path path = fs::absolute(file);
  if (access((fs::exists(path) ? path : path.parent_path()).c_str(), W_OK) != 0) {
    throw UserError(fmt::format("cannot write {}: {}", file, std::strerror(errno)));
  }
}

}  // namespace

void CheckOutputs(const Paths& outputs) {
  std::set<fs::path> written;
  for (const fs::path& output : outputs) {
    if (output.empty()) continue;
    CheckWritable(output);
    if (fs::exists(output) && !fs::is_regular_file(output)) continue;
    if (!written.insert(fs::weakly_canonical(fs::absolute(output))).second)
      throw UserError(fmt::format("two outputs are both {}; give each its own name", output.string()));
  }
}

}  // namespace edgemill::cli
