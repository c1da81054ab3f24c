#pragma once

#include <cstdint>
#include <vector>

#include "ir/dataflow/dataflow.h"
#include "ir/itinerary.h"

namespace edgemill::sim {

// The controller starts a task.
struct Launch {
  uint64_t cycle = 0;
  uint32_t task = 0;
  std::vector<uint64_t> readouts;   // As the host would read them then.
  std::vector<ir::Bits> variables;  // The program's.
};

// Follows a design's launches through its program. One sweep may take several.
class SweepCounter {
 public:
  // The design must outlive this.
  explicit SweepCounter(const ir::Dataflow& design) : design_(design), itinerary_(design.program) {}

  void See(const Launch& launch) {
    const ir::TaskFacts& next = design_.run.tasks.at(launch.task);
    ir::Position position;
    if (next.serves)
      position = itinerary_.PositionOf(*next.serves, [&](ir::VariableId id) { return launch.variables[id]; });
    const bool has_ended = task_ != nullptr && task_->is_the_sweep && (position != position_ || !next.is_the_sweep);
    if (has_ended || (number_ == 0 && next.serves)) ++number_;
    task_ = &next;
    position_ = std::move(position);
  }

  const ir::Itinerary& Itinerary() const { return itinerary_; }
  // The rest is of the last launch. The task is null before the first.
  const ir::TaskFacts* Task() const { return task_; }
  // Empty if it loads or saves.
  const ir::Position& Position() const { return position_; }
  // The program's sweeps are numbered from 1 as they run. Whatever comes before one has its number too.
  uint64_t Number() const { return number_; }

 private:
  const ir::Dataflow& design_;
  const ir::Itinerary itinerary_;
  const ir::TaskFacts* task_ = nullptr;
  ir::Position position_;
  uint64_t number_ = 0;
};

}  // namespace edgemill::sim
