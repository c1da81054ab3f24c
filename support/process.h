#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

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

// A running child, killed on destruction. It stays in our process group, so Ctrl-C reaches it too.
class ChildProcess {
 public:
  ChildProcess(const Command& command, StandardStreams streams);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // The exit status, or 128 plus the signal that ended it.
  int Wait();
  pid_t Id() const { return pid_; }

 private:
  pid_t pid_ = 0;
};

struct Completion {
  int status = 0;
  std::string output;
  std::string errors;
};

// Runs to the end with no input. Throws ToolError only if the program cannot be started.
Completion RunCommand(const Command& command);

// Returns the standard output, or throws ToolError with the end of what the program said.
std::string RunTool(const Command& command);

}  // namespace edgemill
