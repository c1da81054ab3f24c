#include "cli/interrupts.h"

#include <semaphore.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/interrupt.h"
#include "support/pending_file.h"

namespace edgemill::cli {
namespace {

sem_t signalled;
volatile std::sig_atomic_t received = 0;

// The terminal's Ctrl-Z does not reach the tools, whose process groups are their own.
void Suspend() {
  SignalAwaitedGroups(SIGTSTP);
  const auto handler = std::signal(SIGTSTP, SIG_DFL);
  raise(SIGTSTP);
  std::signal(SIGTSTP, handler);
  SignalAwaitedGroups(SIGCONT);
}

// A handler may call almost nothing, so this runs in a thread.
void AwaitSignals() {
  while (received == 0) {
    if (sem_wait(&signalled) == 0 && received == 0) Suspend();
  }
  const auto hold = HoldInterrupts();
  std::signal(received, SIG_DFL);
  kill(getpid(), received);
}

void Handle(int signal) {
  if (signal != SIGTSTP) received = signal;
  sem_post(&signalled);
}

}  // namespace

void HandleSignals() {
  sem_init(&signalled, 0, 0);
  std::thread(AwaitSignals).detach();
  for (const int signal : {SIGHUP, SIGINT, SIGTERM, SIGTSTP}) {
    if (std::signal(signal, Handle) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

void EndIfInterrupted() {
  while (received != 0) pause();
}

}  // namespace edgemill::cli
