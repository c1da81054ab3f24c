#include "sim/cycles/channel.h"

#include <cmath>

namespace edgemill::sim::cycles {
namespace {

// From the bridge through the memory controller's register and queue, or through the line queue's count.
constexpr Cycle kReceiving = 3;

}  // namespace

Channel::Channel(const Setting& setting)
    : setting_(setting),
      beat_time_(setting.board.memory.BeatNs(setting.beat) / clocks_.cycle_ns),
      dram_(setting.board.memory, setting.beat),
      read_ends_(setting.board.memory.outstanding_bursts) {}

void Channel::Read(Cycle offered, ir::Stream stream, Range burst) {
  asked_.push_back({clocks_.ReachesPort(offered), burst, stream});
}

void Channel::Write(Cycle offered, Range burst) {
  written_.push_back({clocks_.are_two ? clocks_.ReachesPort(offered) : static_cast<double>(offered + 1), burst});
}

double Channel::NextReadIsTaken() const {
  if (asked_.empty()) return INFINITY;
  return std::max(asked_.front().at_port, std::max(last_taken_, read_ends_.front()) + clocks_.port_period);
}

double Channel::Book(double time, Range burst, bool is_write) {
  const uint32_t bytes = burst.beats * setting_.beat.Bytes();
  return clocks_.Time(dram_.Schedule(clocks_.Nanoseconds(time), burst.address, bytes, is_write));
}

// The port gives a beat in each of its cycles. Beats that cross do so one a cycle of the engine, and hold up the port
// when too many wait. Of a burst of lines only the last crosses.
void Channel::BookRead() {
  const auto [at_port, burst, stream] = asked_.front();
  last_taken_ = NextReadIsTaken();
  const double due = Book(last_taken_, burst, false), later_beats = burst.beats - 1;
  const double first =
      std::max(clocks_.PortEdgeFrom(due - later_beats * beat_time_), read_ends_.back() + clocks_.port_period);
  const double last = std::max(clocks_.PortEdgeFrom(due), first + later_beats * clocks_.port_period);
  const Cycle later_crossings = stream == ir::Stream::kLines ? 0 : burst.beats - 1;
  last_crossed_ =
      std::max(Clocks::ReachesEngine(last + clocks_.port_period),
               std::max(Clocks::ReachesEngine(first + clocks_.port_period), last_crossed_ + 1) + later_crossings);
  coming_.Push(last_crossed_ - later_crossings + kReceiving, {stream, burst.beats});
  const double has_room = static_cast<double>(last_crossed_) - setting_.queues.bridge_beats;
  read_ends_.pop_front();
  read_ends_.push_back(std::max(last, clocks_.PortEdgeFrom(has_room) + 2 * clocks_.port_period));
  asked_.pop_front();
}

void Channel::BookWrite() {
  const double answered = clocks_.PortEdgeFrom(Book(written_.front().at_port, written_.front().burst, true));
  answers_.Push(clocks_.are_two ? Clocks::ReachesEngine(answered) + 1 : std::llround(answered));
  written_.pop_front();
}

std::optional<Channel::Arrival> Channel::Tick(Cycle now) {
  while (!asked_.empty() || !written_.empty()) {
    const double read = NextReadIsTaken(), write = written_.empty() ? INFINITY : written_.front().at_port;
    if (std::min(read, write) > static_cast<double>(now)) break;
    read <= write ? BookRead() : BookWrite();
  }
  while (answers_.Has(now)) answers_.Pop();
  if (!coming_.Has(now)) return std::nullopt;
  const Arrival burst = coming_.Front();
  if (burst.stream == ir::Stream::kLines) return coming_.Pop();
  if (++beats_given_ == burst.beats) coming_.Pop(), beats_given_ = 0;
  return Arrival{burst.stream, 1};
}

}  // namespace edgemill::sim::cycles
