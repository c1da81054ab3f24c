// Keeps a command's outputs off the files that it reads, under whatever name it comes to open them.
#pragma once

#include <filesystem>
#include <vector>

namespace edgemill {

using Paths = std::vector<std::filesystem::path>;

// Throws UserError if the output is one of the inputs.
void RefuseIfInput(const std::filesystem::path& output, const Paths& inputs);

// While it lives, it lists the files that this thread reads, and refuses to read one of `outputs`.
class FileGuard {
 public:
  explicit FileGuard(Paths outputs = {});
  FileGuard(const FileGuard&) = delete;
  FileGuard& operator=(const FileGuard&) = delete;
  ~FileGuard();

  const Paths& Inputs() const { return inputs_; }

 private:
  friend void NoteInput(const std::filesystem::path& file);

  FileGuard* const outer_;
  const Paths outputs_;
  Paths inputs_;
};

// Fails before long work if an output could not be written after it, or would replace another. An empty name is a file
// that was not asked for.
void CheckOutputs(const Paths& outputs);

// Checks them, and then refuses to read any of them.
[[nodiscard]] FileGuard GuardOutputs(const Paths& outputs);

// Whatever opens a file to read it calls this first.
void NoteInput(const std::filesystem::path& file);

}  // namespace edgemill
