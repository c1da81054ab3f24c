#include "api/workbench/witness.h"

#include <utility>

#include "host/driver.h"

namespace edgemill::api {

Witness::Witness(const sim::Wiring& wiring, std::unique_ptr<sim::SimulatedBoard> board, host::Image& image,
                 uint64_t edges, uint64_t cycles)
    : board_(std::move(board)),
      monitors_(wiring, *board_),
      watch_(wiring, *board_, image.homes, edges,
             {[this](const sim::Launch& launch) { events_.emplace_back(launch); },
              [this](const sim::Written& written) { events_.emplace_back(written); },
              [this](uint64_t cycle, graphs::VertexRank vertex) {
                events_.emplace_back(SetOut{cycle, vertex});
              }}),
      counter_(wiring.flow),
      cycles_left_(cycles),
      visits_(image.homes.size()) {
  host::StartJob(*board_, host::MakeJob(wiring.flow, image));
}

const sim::Launch* Witness::NextLaunch() {
  constexpr uint64_t kCyclesAtOnce = 2000;
  while (true) {
    while (events_.empty() && cycles_left_ > 0) {
      try {
        cycles_left_ -= board_->Wait(kCyclesAtOnce) ? cycles_left_ : std::min(cycles_left_, kCyclesAtOnce);
      } catch (const host::DeviceFault&) {
        cycles_left_ = 0;
      }
    }
    if (events_.empty()) return nullptr;
    cycle_ = std::visit([](const auto& event) { return event.cycle; }, events_.front());
    if (const auto* launch = std::get_if<sim::Launch>(&events_.front())) {
      if (!std::exchange(has_counted_launch_, true)) counter_.See(*launch);
      launched_ = cycle_;
      return launch;
    }
    if (const auto* written = std::get_if<sim::Written>(&events_.front())) {
      values_.try_emplace(written->property, visits_.size()).first->second[written->vertex] = written->bits;
      visits_[written->vertex].updated = cycle_;
    } else if (uint64_t& set_out = visits_[std::get<SetOut>(events_.front()).vertex].set_out; set_out < launched_) {
      set_out = cycle_;
    }
    events_.pop_front();
  }
}

const sim::Launch* Witness::Upcoming() {
  while (const sim::Launch* launch = NextLaunch()) {
    if (counter_.Task()->is_the_sweep) return launch;
    if (counter_.Number() > 0 && !counter_.Task()->serves) break;
    events_.pop_front();
    has_counted_launch_ = false;
  }
  return nullptr;
}

void Witness::RunSweep() {
  for (const uint64_t number = counter_.Number(); NextLaunch() != nullptr && counter_.Number() == number;) {
    events_.pop_front();
    has_counted_launch_ = false;
  }
}

}  // namespace edgemill::api
