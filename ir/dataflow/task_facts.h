// What it takes to follow a running design back to its program.
#pragma once

#include <optional>
#include <vector>

#include "ir/dataflow/state_field.h"
#include "ir/program.h"

namespace edgemill::ir {

// Where a property lies in each lane of one of the update's streams.
struct WrittenProperty {
  PropertyId property = 0;
  bool is_state = true;  // Or else it is among the values, which only neighbours read.
  int offset = 0;
};

// One row of the engine's table of tasks.
struct TaskFacts {
  // The stop of the program's Itinerary that it runs or prepares for. None if it loads or
  // saves.
  std::optional<uint32_t> serves;
  bool is_the_sweep = false;  // It is that sweep itself, perhaps thinned.
  bool in_place = false;
  std::vector<WrittenProperty> writes;  // Of the program's own properties.
};

struct RunFacts {
  std::vector<TaskFacts> tasks;
  std::vector<StateField> state;  // The controller's, parallel to its bus.
};

}  // namespace edgemill::ir
