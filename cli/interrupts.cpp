#include "cli/interrupts.h"

#include <fmt/core.h>
#include <semaphore.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>
#include <vector>

#include "support/pending_file.h"

namespace edgemill::cli {
namespace fs = std::filesystem;
namespace {

sem_t interrupted;
volatile std::sig_atomic_t received = 0;

void ListDescendants(pid_t process, std::vector<pid_t>& found) {
  std::error_code gone;
  for (fs::directory_iterator thread(fmt::format("/proc/{}/task", process), gone); thread != fs::directory_iterator();
       thread.increment(gone)) {
    std::ifstream children(thread->path() / "children");
    for (pid_t child = 0; children >> child;) {
      found.push_back(child);
      ListDescendants(child, found);
    }
  }
}

// A handler may call almost nothing, so this runs in a thread.
void AwaitInterrupt() {
  while (sem_wait(&interrupted) != 0) {
  }
  const auto hold = HoldInterrupts();
  std::vector<pid_t> descendants;
  ListDescendants(getpid(), descendants);
  for (const pid_t process : descendants) kill(process, received);
  std::signal(received, SIG_DFL);
  kill(getpid(), received);
}

void Handle(int signal) {
  received = signal;
  sem_post(&interrupted);
}

}  // namespace

void ForwardInterrupts() {
  sem_init(&interrupted, 0, 0);
  std::thread(AwaitInterrupt).detach();
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    if (std::signal(signal, Handle) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

void EndIfInterrupted() {
  while (received != 0) pause();
}

}  // namespace edgemill::cli
