#pragma once

#include <deque>
#include <optional>

#include "sim/cycles/delays.h"
#include "sim/cycles/setting.h"
#include "target/memory_timing.h"

namespace edgemill::sim::cycles {

// One master's bridges to the ports' clock, its way across the dies, and the board's port. It times whole bursts.
class Channel {
 public:
  // One beat for a reader, or a whole burst of lines.
  struct Arrival {
    ir::Stream stream;
    uint32_t beats;
  };

  Channel(const Setting& setting, uint32_t engine, uint32_t master, target::MemoryTiming& timing);

  bool CanRead() const { return asked_.size() <= address_room_; }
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
  const uint32_t master_;  // Of the design's.
  const double die_time_;  // That anything takes from the engine's die to the port's, or back.
  const uint32_t address_room_, beat_room_;
  target::MemoryTiming& timing_;
  std::deque<Request> asked_, written_;
  std::deque<double> read_ends_;  // When each of the latest reads left the port, as many as may be under way.
  double last_taken_ = 0;
  double last_bridged_ = 0;  // When the latest beat entered the bridge.
  Cycle last_crossed_ = 0;
  Delayed<Arrival> coming_;
  uint32_t beats_given_ = 0;  // Of the first of those.
  Delayed<Pulse> answers_;
};

}  // namespace edgemill::sim::cycles
