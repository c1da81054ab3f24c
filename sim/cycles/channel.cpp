#include "sim/cycles/channel.h"

#include <cmath>

namespace edgemill::sim::cycles {
namespace {

// The edges of the other clock until em_crossing_fifo offers an item.
constexpr int kCrossingEdges = 3;
// From there through the memory controller's register and queue, or through the line queue's count.
constexpr Cycle kReceiving = 3;
constexpr double kRounding = 1e-6;

Cycle ReachesEngine(double pushed) { return static_cast<Cycle>(pushed + kRounding) + kCrossingEdges; }

}  // namespace

Channel::Channel(const Setting& setting)
    : setting_(setting),
      cycle_ns_(1000 / setting.design.schedule.clock_mhz),
      port_period_(setting.design.schedule.clock_mhz / setting.design.schedule.PortMhz()),
      beat_time_(setting.board.memory.BeatNs(setting.beat) / cycle_ns_),
      dram_(setting.board.memory, setting.beat),
      read_ends_(setting.board.memory.outstanding_bursts) {}

// The phase between two clocks is arbitrary. This one keeps their edges apart, as nearly all do.
double Channel::PortEdgeFrom(double time) const {
  const double phase = setting_.design.schedule.HasPortClock() ? port_period_ / 4 : 0;
  return std::ceil((time - phase) / port_period_ - kRounding) * port_period_ + phase;
}

double Channel::ReachesPort(Cycle offered) const {
  return PortEdgeFrom(static_cast<double>(offered + 1) + 4 * kRounding) + kCrossingEdges * port_period_;
}

void Channel::Read(Cycle offered, ir::Stream stream, Range burst) {
  asked_.push_back({ReachesPort(offered), burst, stream});
}

void Channel::Write(Cycle offered, Range burst) {
  written_.push_back(
      {setting_.design.schedule.HasPortClock() ? ReachesPort(offered) : static_cast<double>(offered + 1), burst});
}

double Channel::NextReadIsTaken() const {
  if (asked_.empty()) return INFINITY;
  return std::max(asked_.front().at_port, std::max(last_taken_, read_ends_.front()) + port_period_);
}

double Channel::Book(double time, Range burst, bool is_write) {
  return dram_.Schedule(time * cycle_ns_, burst.address, burst.beats * setting_.beat.Bytes(), is_write) / cycle_ns_;
}

// The port gives a beat in each of its cycles. Beats that cross do so one a cycle of the engine, and hold up the port
// when too many wait. Of a burst of lines only the last crosses.
void Channel::BookRead() {
  const auto [at_port, burst, stream] = asked_.front();
  last_taken_ = NextReadIsTaken();
  const double due = Book(last_taken_, burst, false), later_beats = burst.beats - 1;
  const double first = std::max(PortEdgeFrom(due - later_beats * beat_time_), read_ends_.back() + port_period_);
  const double last = std::max(PortEdgeFrom(due), first + later_beats * port_period_);
  const Cycle later_crossings = stream == ir::Stream::kLines ? 0 : burst.beats - 1;
  last_crossed_ = std::max(ReachesEngine(last + port_period_),
                           std::max(ReachesEngine(first + port_period_), last_crossed_ + 1) + later_crossings);
  coming_.Push(last_crossed_ - later_crossings + kReceiving, {stream, burst.beats});
  const double has_room = static_cast<double>(last_crossed_) - setting_.queues.bridge_beats;
  read_ends_.pop_front();
  read_ends_.push_back(std::max(last, PortEdgeFrom(has_room) + (kCrossingEdges - 1) * port_period_));
  asked_.pop_front();
}

void Channel::BookWrite() {
  const double answered = PortEdgeFrom(Book(written_.front().at_port, written_.front().burst, true));
  answers_.Push(setting_.design.schedule.HasPortClock() ? ReachesEngine(answered) + 1 : std::llround(answered));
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
