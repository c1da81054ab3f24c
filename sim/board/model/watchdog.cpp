#include "sim/board/model/watchdog.h"

#include <sys/time.h>

#include <csignal>

#include "sim/board/model/design.h"

namespace edgemill::sim::model {
namespace {

constexpr int kMostSeconds = 10, kAsleep = -1;
volatile std::sig_atomic_t seconds_watched = kAsleep;

void CountSecond(int /*signal*/) {
  if (seconds_watched == kAsleep) return;
  seconds_watched = seconds_watched + 1;
  if (seconds_watched > kMostSeconds)
    Abandon("", 0, "simulated time has stopped, so a `for` or a `while` in the Verilog never ends");
}

}  // namespace

void Watchdog::Install() {
  struct sigaction action {};
  action.sa_handler = CountSecond;
  action.sa_flags = SA_RESTART;
  sigaction(SIGVTALRM, &action, nullptr);
  const itimerval each_second{{1, 0}, {1, 0}};
  setitimer(ITIMER_VIRTUAL, &each_second, nullptr);
}

Watchdog::Watchdog() { seconds_watched = 0; }
Watchdog::~Watchdog() { seconds_watched = kAsleep; }

}  // namespace edgemill::sim::model
