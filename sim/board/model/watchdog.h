#pragma once

namespace edgemill::sim::model {

// Abandons the run if the Verilog keeps the processor for many seconds while one of these lives.
class Watchdog {
 public:
  // Once, before the first.
  static void Install();

  Watchdog();
  ~Watchdog();
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
};

}  // namespace edgemill::sim::model
