#include "support/interrupt.h"

#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>

namespace edgemill {
namespace {

std::atomic<int> interruptions = 0;
std::mutex children_mutex;
std::multiset<pid_t> awaited_children;

// A stopped process starts no more children.
void KillWithDescendants(pid_t child) {
  kill(child, SIGSTOP);
  for (const pid_t descendant : DescendantsOf(child)) kill(descendant, SIGKILL);
  kill(child, SIGKILL);
}

}  // namespace

Interruption::Interruption() {
  const std::lock_guard lock(children_mutex);
  ++interruptions;
  for (const pid_t child : awaited_children) KillWithDescendants(child);
}

Interruption::~Interruption() { --interruptions; }

void ThrowIfInterrupted() {
  if (interruptions.load(std::memory_order_relaxed) > 0) throw Interrupted();
}

AwaitedChild::AwaitedChild(pid_t child) : child_(child) {
  const std::lock_guard lock(children_mutex);
  awaited_children.insert(child);
  if (interruptions > 0) KillWithDescendants(child);
}

AwaitedChild::~AwaitedChild() {
  const std::lock_guard lock(children_mutex);
  awaited_children.erase(awaited_children.find(child_));
}

std::vector<pid_t> DescendantsOf(pid_t process) {
  namespace fs = std::filesystem;
  std::vector<pid_t> found{process};
  for (size_t next = 0; next < found.size(); ++next) {
    std::error_code gone;
    for (fs::directory_iterator thread(fmt::format("/proc/{}/task", found[next]), gone);
         thread != fs::directory_iterator(); thread.increment(gone)) {
      std::ifstream children(thread->path() / "children");
      for (pid_t child = 0; children >> child;) found.push_back(child);
    }
  }
  return {found.begin() + 1, found.end()};
}

}  // namespace edgemill
