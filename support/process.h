#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "support/descriptor.h"

namespace edgemill {

// A program to run, with no shell between.
struct Command {
  std::vector<std::string> arguments;
  std::filesystem::path directory;  // Empty: the current one.
  std::string package;              // The Debian package to name if the program is missing.
};

// Descriptors that become a child's standard streams; -1 leaves ours.
struct StandardStreams {
  int input = -1;
  int output = -1;
  int error = -1;
};

// A running child. Neither it nor anything that it starts outlives this object, or this process, however that dies.
class ChildProcess {
 public:
  ChildProcess(const Command& command, StandardStreams streams);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // The exit status, or 128 plus the signal that ended it.
  int Wait();
  bool HasEnded() const;
  uint64_t ResidentBytes() const;
  // The process group of the child and its descendants.
  pid_t Group() const { return keeper_.pid; }

 private:
  // Leads the group, and kills it once our end of a pipe closes.
  struct Keeper {
    Keeper();
    Keeper(const Keeper&) = delete;
    Keeper& operator=(const Keeper&) = delete;
    ~Keeper();

    Descriptor lifeline;
    pid_t pid = 0;
  };

  Keeper keeper_;
  pid_t pid_ = 0;
};

// What a program may take before it is killed. What it prints counts as memory.
struct Allowance {
  std::chrono::milliseconds time{};
  uint64_t bytes = 0;
};

enum class Excess : uint8_t { kNone, kTime, kMemory };

struct Completion {
  int status = 0;
  std::string output;
  std::string errors;
  Excess excess = Excess::kNone;  // If it was killed for this, nothing else is kept.
};

// Runs to the end with no input. Throws ToolError only if the program cannot be started.
Completion RunCommand(const Command& command);
Completion RunWithin(const Allowance& allowance, const Command& command);

// Returns the standard output, or throws ToolError with the end of what the program said.
std::string RunTool(const Command& command);

}  // namespace edgemill
