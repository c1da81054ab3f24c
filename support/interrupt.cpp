#include "support/interrupt.h"

#include <atomic>
#include <csignal>
#include <mutex>
#include <set>

namespace edgemill {
namespace {

std::atomic<int> interruptions = 0;
std::mutex groups_mutex;
std::multiset<pid_t> awaited_groups;

}  // namespace

Interruption::Interruption() {
  ++interruptions;
  SignalAwaitedGroups(SIGKILL);
}

Interruption::~Interruption() { --interruptions; }

void ThrowIfInterrupted() {
  if (interruptions.load(std::memory_order_relaxed) > 0) throw Interrupted();
}

AwaitedGroup::AwaitedGroup(pid_t group) : group_(group) {
  const std::lock_guard lock(groups_mutex);
  awaited_groups.insert(group);
  if (interruptions > 0) kill(-group, SIGKILL);
}

AwaitedGroup::~AwaitedGroup() {
  const std::lock_guard lock(groups_mutex);
  awaited_groups.erase(awaited_groups.find(group_));
}

void SignalAwaitedGroups(int signal) {
  const std::lock_guard lock(groups_mutex);
  for (const pid_t group : awaited_groups) kill(-group, signal);
}

}  // namespace edgemill
