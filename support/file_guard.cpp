#include "support/file_guard.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <set>
#include <utility>

#include "edgemill/support/error.h"

namespace edgemill {
namespace fs = std::filesystem;
namespace {

thread_local FileGuard* innermost_guard = nullptr;

}  // namespace

void RefuseIfInput(const fs::path& output, const Paths& inputs) {
  std::error_code missing;
  if (!fs::is_regular_file(output, missing)) return;
  for (const fs::path& input : inputs) {
    if (!fs::equivalent(input, output, missing)) continue;
    throw UserError(
        fmt::format("writing {} would replace an input, {}; choose another name", output.string(), input.string()));
  }
}

FileGuard::FileGuard(Paths outputs) : outer_(std::exchange(innermost_guard, this)), outputs_(std::move(outputs)) {}

FileGuard::~FileGuard() { innermost_guard = outer_; }

void CheckOutputs(const Paths& outputs) {
  std::set<fs::path> written;
  for (const fs::path& output : outputs) {
    if (output.empty()) continue;
    if (output == "-") throw UserError("cannot write to -; name a file, or /dev/stdout");
    if (fs::is_directory(output)) throw UserError(fmt::format("cannot write {}: it is a folder", output.string()));
    const fs::path path = fs::absolute(output);
    if (access((fs::exists(path) ? path : path.parent_path()).c_str(), W_OK) != 0)
      throw UserError(fmt::format("cannot write {}: {}", output.string(), std::strerror(errno)));
    // /dev/stdout may lead to a temporary file that has no name.
    if (fs::exists(path) && (!fs::is_regular_file(path) || fs::hard_link_count(path) == 0)) continue;
    if (!written.insert(fs::weakly_canonical(path)).second)
      throw UserError(fmt::format("two outputs are both {}; give each its own name", output.string()));
  }
}

FileGuard GuardOutputs(const Paths& outputs) {
  CheckOutputs(outputs);
  return FileGuard(outputs);
}

void NoteInput(const fs::path& file) {
  std::error_code ignored;
  for (FileGuard* guard = innermost_guard; guard != nullptr; guard = guard->outer_) {
    for (const fs::path& output : guard->outputs_) RefuseIfInput(output, {file});
    guard->inputs_.push_back(fs::absolute(file, ignored));
  }
}

}  // namespace edgemill
