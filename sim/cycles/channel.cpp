#include "sim/cycles/channel.h"

#include <cmath>

namespace edgemill::sim::cycles {
namespace {

// From the bridge through the memory controller's register and queue, or through the line queue's count.
constexpr Cycle kReceiving = 3;
// Of em_landing_buffer: its cycles, and the items that it holds.
constexpr uint32_t kLanding = 2, kLanded = 28;

double DieTime(const Setting& setting, uint32_t registers) {
  return registers == 0 ? 0 : (registers + kLanding) * setting.clocks.port_period;
}

}  // namespace

Channel::Channel(const Setting& setting, uint32_t engine, uint32_t master, target::MemoryTiming& timing)
    : setting_(setting),
      beat_time_(setting.board.memory.BeatNs(setting.beat) / clocks_.cycle_ns),
      master_(engine * setting.masters.count + master),
      die_time_(DieTime(setting, setting.facts.latencies[engine].to_masters[master])),
      address_room_(setting.queues.bridge_addresses + (die_time_ > 0 ? kLanded : 0)),
      beat_room_(setting.queues.bridge_beats + (die_time_ > 0 ? kLanded : 0)),
      timing_(timing),
      read_ends_(setting.board.memory.outstanding_bursts) {}

void Channel::Read(Cycle offered, ir::Stream stream, Range burst) {
  asked_.push_back({clocks_.ReachesPort(offered) + die_time_, burst, stream});
}

void Channel::Write(Cycle offered, Range burst) {
  written_.push_back(
      {(clocks_.are_two ? clocks_.ReachesPort(offered) : static_cast<double>(offered + 1)) + die_time_, burst});
}

double Channel::NextReadIsTaken() const {
  if (asked_.empty()) return INFINITY;
  return std::max(asked_.front().at_port, std::max(last_taken_, read_ends_.front()) + clocks_.port_period);
}

double Channel::Book(double time, Range burst, bool is_write) {
  const uint32_t bytes = burst.beats * setting_.beat.Bytes();
  return clocks_.Time(
      timing_.Schedule(master_, clocks_.Nanoseconds(time), Buffers::OffsetOf(burst.address), bytes, is_write));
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
  const double to_bridge = die_time_ + clocks_.port_period;
  // A landing buffer lets the port go on, but what waits in it still passes the bridge a beat at a time.
  const double first_bridged = std::max(first + to_bridge, last_bridged_ + clocks_.port_period);
  last_bridged_ = std::max(last + to_bridge, first_bridged + later_beats * clocks_.port_period);
  const Cycle later_crossings = stream == ir::Stream::kLines ? 0 : burst.beats - 1;
  last_crossed_ = std::max(Clocks::ReachesEngine(last_bridged_),
                           std::max(Clocks::ReachesEngine(first_bridged), last_crossed_ + 1) + later_crossings);
  coming_.Push(last_crossed_ - later_crossings + kReceiving, {stream, burst.beats});
  const auto has_room = [&](uint32_t beats) {
    return clocks_.PortEdgeFrom(static_cast<double>(last_crossed_) - beats) + 2 * clocks_.port_period;
  };
  last_bridged_ = std::max(last_bridged_, has_room(setting_.queues.bridge_beats) + clocks_.port_period);
  read_ends_.pop_front();
  read_ends_.push_back(std::max(last, has_room(beat_room_)));
  asked_.pop_front();
}

void Channel::BookWrite() {
  const double answered =
      clocks_.PortEdgeFrom(Book(written_.front().at_port, written_.front().burst, true)) + die_time_;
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
