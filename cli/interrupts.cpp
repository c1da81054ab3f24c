#include "cli/interrupts.h"

#include <semaphore.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/interrupt.h"
#include "support/pending_file.h"

namespace edgemill::cli {
namespace {

sem_t interrupted;
volatile std::sig_atomic_t received = 0;

// A handler may call almost nothing, so this runs in a thread.
void AwaitInterrupt() {
  while (sem_wait(&interrupted) != 0) {
  }
  const auto hold = HoldInterrupts();
  for (const pid_t process : DescendantsOf(getpid())) kill(process, received);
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
