#include "support/file_guard.h"

#include <fmt/core.h>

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

void NoteInput(const fs::path& file) {
  std::error_code ignored;
  for (FileGuard* guard = innermost_guard; guard != nullptr; guard = guard->outer_) {
    for (const fs::path& output : guard->outputs_) RefuseIfInput(output, {file});
    guard->inputs_.push_back(fs::absolute(file, ignored));
  }
}

}  // namespace edgemill
