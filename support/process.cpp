#include "support/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "edgemill/support/error.h"
#include "support/descriptor.h"
#include "support/interrupt.h"

namespace edgemill {
namespace {

// A file in memory: unlike a pipe it never fills, so the child cannot block on it.
Descriptor MemoryFile() { return Descriptor(memfd_create("edgemill", MFD_CLOEXEC)); }

std::string TextOf(const Descriptor& file) {
  std::string text(lseek(file.Number(), 0, SEEK_END), '\0');
  if (pread(file.Number(), text.data(), text.size(), 0) < 0) throw ToolError(std::strerror(errno));
  return text;
}

}  // namespace

ChildProcess::ChildProcess(const Command& command, StandardStreams streams) {
  std::vector<char*> arguments;
  for (const std::string& argument : command.arguments) arguments.push_back(const_cast<char*>(argument.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (streams.input >= 0) posix_spawn_file_actions_adddup2(&actions, streams.input, STDIN_FILENO);
  if (streams.output >= 0) posix_spawn_file_actions_adddup2(&actions, streams.output, STDOUT_FILENO);
  if (streams.error >= 0) posix_spawn_file_actions_adddup2(&actions, streams.error, STDERR_FILENO);
  if (!command.directory.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.directory.c_str());
  const int error = posix_spawnp(&pid_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    const std::string remedy = command.package.empty() ? "" : "; install the package " + command.package;
    throw ToolError(fmt::format("cannot run {}: {}{}", arguments[0], std::strerror(error), remedy));
  }
}

ChildProcess::~ChildProcess() {
  if (pid_ == 0) return;
  kill(pid_, SIGKILL);
  Wait();
}

int ChildProcess::Wait() {
  {
    // It is not reaped meanwhile, so its number cannot become another process's.
    const AwaitedChild awaited(pid_);
    siginfo_t ending;
    while (waitid(P_PID, pid_, &ending, WEXITED | WNOWAIT) < 0 && errno == EINTR) {
    }
  }
  int status = 0;
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  pid_ = 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Completion RunCommand(const Command& command) {
  ThrowIfInterrupted();
  const auto [input, output, errors] = std::array{MemoryFile(), MemoryFile(), MemoryFile()};
  const int status = ChildProcess(command, {input.Number(), output.Number(), errors.Number()}).Wait();
  ThrowIfInterrupted();
  return {status, TextOf(output), TextOf(errors)};
}

std::string RunTool(const Command& command) {
  Completion done = RunCommand(command);
  if (done.status == 0) return std::move(done.output);
  constexpr size_t kShownBytes = 4000;
  const std::string& said = done.errors.empty() ? done.output : done.errors;
  throw ToolError(fmt::format("{} failed with status {}:\n{}", command.arguments[0], done.status,
                              said.substr(said.size() - std::min(said.size(), kShownBytes))));
}

}  // namespace edgemill
