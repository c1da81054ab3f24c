// Stops the library's work from another thread, for a caller that must outlive it. It stops every thread's work.
#pragma once

#include <sys/types.h>

#include <exception>
#include <vector>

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

// A child is noted while it is waited for, and so an idle one is spared.
class AwaitedChild {
 public:
  explicit AwaitedChild(pid_t child);
  AwaitedChild(const AwaitedChild&) = delete;
  AwaitedChild& operator=(const AwaitedChild&) = delete;
  ~AwaitedChild();

 private:
  const pid_t child_;
};

// Its children, theirs, and so on.
std::vector<pid_t> DescendantsOf(pid_t process);

}  // namespace edgemill
