#include "support/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <thread>

#include "edgemill/support/error.h"
#include "support/interrupt.h"

namespace edgemill {
namespace {

// A file in memory: unlike a pipe it never fills, so the child cannot block on it.
Descriptor MemoryFile() { return Descriptor(memfd_create("edgemill", MFD_CLOEXEC)); }

uint64_t SizeOf(const Descriptor& file) {
  struct stat status {};
  fstat(file.Number(), &status);
  return status.st_size;
}

std::string TextOf(const Descriptor& file) {
  std::string text(SizeOf(file), '\0');
  if (pread(file.Number(), text.data(), text.size(), 0) < 0) throw ToolError(std::strerror(errno));
  return text;
}

// In group 0, it leads a new one.
pid_t Spawn(const Command& command, StandardStreams streams, pid_t group) {
  std::vector<char*> arguments;
  for (const std::string& argument : command.arguments) arguments.push_back(const_cast<char*>(argument.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (streams.input >= 0) posix_spawn_file_actions_adddup2(&actions, streams.input, STDIN_FILENO);
  if (streams.output >= 0) posix_spawn_file_actions_adddup2(&actions, streams.output, STDOUT_FILENO);
  if (streams.error >= 0) posix_spawn_file_actions_adddup2(&actions, streams.error, STDERR_FILENO);
  if (!command.directory.empty()) posix_spawn_file_actions_addchdir_np(&actions, command.directory.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawnattr_setpgroup(&attributes, group);
  pid_t pid = 0;
  const int error = posix_spawnp(&pid, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error == 0) return pid;
  const std::string remedy = command.package.empty() ? "" : "; install the package " + command.package;
  throw ToolError(fmt::format("cannot run {}: {}{}", arguments[0], std::strerror(error), remedy));
}

int Reap(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

// A child whose standard streams are files in memory.
struct CapturedChild {
  explicit CapturedChild(const Command& command)
      : process(command, {input.Number(), output.Number(), errors.Number()}) {}

  Completion Finish() {
    const int status = process.Wait();
    ThrowIfInterrupted();
    return {status, TextOf(output), TextOf(errors)};
  }

  const Descriptor input = MemoryFile(), output = MemoryFile(), errors = MemoryFile();
  ChildProcess process;
};

}  // namespace

ChildProcess::Keeper::Keeper() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw ToolError(fmt::format("cannot make a pipe: {}", std::strerror(errno)));
  const Descriptor theirs(ends[0]), silence = MemoryFile();
  lifeline = Descriptor(ends[1]);
  // The pause lets a compiler remove its temporary files.
  pid = Spawn({{"/bin/sh", "-c", "trap '' HUP TERM TSTP; read line; kill -TERM 0; sleep 0.1; kill -KILL 0"}},
              {theirs.Number(), silence.Number(), silence.Number()}, 0);
}

ChildProcess::Keeper::~Keeper() {
  kill(-pid, SIGKILL);
  Reap(pid);
}

ChildProcess::ChildProcess(const Command& command, StandardStreams streams) : pid_(Spawn(command, streams, Group())) {}

ChildProcess::~ChildProcess() {
  if (pid_ == 0) return;
  kill(pid_, SIGKILL);
  Wait();
}

int ChildProcess::Wait() {
  const AwaitedGroup awaited(Group());
  return Reap(std::exchange(pid_, 0));
}

bool ChildProcess::HasEnded() const {
  siginfo_t ending{};
  return waitid(P_PID, pid_, &ending, WEXITED | WNOWAIT | WNOHANG) != 0 || ending.si_pid != 0;
}

uint64_t ChildProcess::ResidentBytes() const {
  uint64_t mapped_pages = 0, resident_pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid_)) >> mapped_pages >> resident_pages;
  return resident_pages * getpagesize();
}

Completion RunCommand(const Command& command) {
  ThrowIfInterrupted();
  return CapturedChild(command).Finish();
}

Completion RunWithin(const Allowance& allowance, const Command& command) {
  ThrowIfInterrupted();
  CapturedChild child(command);
  const AwaitedGroup awaited(child.process.Group());
  constexpr std::chrono::milliseconds kPause{4};
  // Pauses are counted, not the clock read, so that time spent suspended is free.
  for (std::chrono::milliseconds waited{}; !child.process.HasEnded(); waited += kPause) {
    if (waited > allowance.time) return {.excess = Excess::kTime};
    if (child.process.ResidentBytes() + SizeOf(child.output) + SizeOf(child.errors) > allowance.bytes)
      return {.excess = Excess::kMemory};
    std::this_thread::sleep_for(kPause);
  }
  return child.Finish();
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
