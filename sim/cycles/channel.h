#pragma once

#include <deque>
#include <optional>

#include "sim/cycles/delays.h"
#include "sim/cycles/setting.h"
#include "target/dram_timing.h"

namespace edgemill::sim::cycles {

// An engine's bridges to the ports' clock, the board's port, and the DRAM behind it. It times whole bursts.
class Channel {
 public:
  // One beat for a reader, or a whole burst of lines.
  struct Arrival {
    ir::Stream stream;
    uint32_t beats;
  };

  explicit Channel(const Setting& setting);

  bool CanRead() const { return asked_.size() <= setting_.queues.bridge_addresses; }
  bool CanWrite() const { return written_.size() + answers_.Size() < setting_.board.memory.outstanding_bursts; }
  // Each says in which cycle the address, or the last beat, is offered.
  void Read(Cycle offered, ir::Stream stream, Range burst);
  void Write(Cycle offered, Range burst);

  // Gives what can be used from this cycle on.
  std::optional<Arrival> Tick(Cycle now);

  bool ReadsAreAnswered() const { return asked_.empty() && coming_.Size() == 0; }
  bool WritesAreAnswered() const { return written_.empty() && answers_.Size() == 0; }

 private:
  struct Request {
    double at_port;
    Range burst;
    ir::Stream stream;
  };

  double NextReadIsTaken() const;
  double Book(double time, Range burst, bool is_write);
  void BookRead();
  void BookWrite();

  const Setting& setting_;
  const Clocks& clocks_ = setting_.clocks;
  const double beat_time_;
  target::DramTiming dram_;
  std::deque<Request> asked_, written_;
  std::deque<double> read_ends_;  // When each of the latest reads left the port, as many as may be under way.
  double last_taken_ = 0;
  Cycle last_crossed_ = 0;
  Delayed<Arrival> coming_;
  uint32_t beats_given_ = 0;  // Of the first of those.
  Delayed<Pulse> answers_;
};

}  // namespace edgemill::sim::cycles
