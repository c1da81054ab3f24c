// Stops the library's work from another thread, for a caller that must outlive it. It stops every thread's work.
#pragma once

#include <sys/types.h>

#include <exception>

namespace edgemill {

struct Interrupted : std::exception {
  const char* what() const noexcept override { return "the work was interrupted"; }
};

// While it lives, all work ends with some exception as soon as it can, and the tools that it has running are killed.
class Interruption {
 public:
  Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;
  ~Interruption();
};

// Long work calls this now and then.
void ThrowIfInterrupted();

// A child's process group is noted while it is waited for, and so an idle one is spared.
class AwaitedGroup {
 public:
  explicit AwaitedGroup(pid_t group);
  AwaitedGroup(const AwaitedGroup&) = delete;
  AwaitedGroup& operator=(const AwaitedGroup&) = delete;
  ~AwaitedGroup();

 private:
  const pid_t group_;
};

void SignalAwaitedGroups(int signal);

}  // namespace edgemill
