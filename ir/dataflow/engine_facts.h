// What the cycle model knows of a scheduled design. It is worked out from the same descriptions as the Verilog's
// parameters and wires.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "ir/dataflow/state_field.h"
#include "ir/program.h"

namespace edgemill::ir {

// What an engine reads: through its memory controllers, in the order of their turns, and then the lines.
enum class Stream : uint8_t { kCommands, kWeights, kRuns, kWords, kVariables, kConstants, kSources, kLists, kLines };

struct ControlFacts {
  struct Step {
    Phase phase = Phase::kLoad;
    uint32_t wait = 0;  // The cycles that the kernel needs.
  };

  std::vector<Step> steps;
  uint32_t reset_cycles = 0;
  // The scalar leaves that follow the task's number in each kernel's held input.
  std::vector<Node> process_held, update_held;
  // In a design with frontiers: the variables which say that a sweep is thin, and that it notes its list.
  std::optional<VariableId> thin, notes;
};

// All engines have the same.
struct QueueFacts {
  struct Reader {
    uint32_t beats = 0;   // Of its queue.
    uint32_t stride = 0;  // The bits that an item takes in memory.
  };

  std::vector<Reader> readers;  // By stream, but for the lines.
  uint32_t burst = 0;           // The most beats that one read asks for.
  uint32_t line_rows = 0, line_bursts = 0;
  uint32_t bridge_addresses = 0, bridge_beats = 0;
  uint32_t writer_room = 0;  // The drain stops while a writer's queue has so many entries.
  uint32_t awaited_lists = 0, credits = 0, visits = 0;
};

// Of one engine, in cycles.
struct LatencyFacts {
  uint32_t from_controller = 0, to_controller = 0;
  uint32_t line_to_read = 0;         // From a line's order until it has read its sources.
  uint32_t line_to_drain = 0;        // From a tile's last order until the drain may begin it.
  uint32_t step_to_update = 0;       // From a step's start in the drain until its results leave the update.
  uint32_t update_to_done = 0;       // From there until the last step is in the totals.
  uint32_t gate_to_done = 0;         // From the gate until the last packet's terms have landed.
  uint32_t list_total = 0;           // What a gather adds to that.
  std::vector<uint32_t> to_masters;  // The registers on the way to each of its masters' pins.
  bool looks_up = false;             // Packets read the source store on that way.

  // The registers on the way to each engine.
  struct Way {
    uint32_t released = 0, sources = 0, packets = 0, credits = 0;
  };
  std::vector<Way> to;
};

struct EngineFacts {
  ControlFacts control;
  QueueFacts queues;
  std::vector<LatencyFacts> latencies;  // By engine.
  std::vector<Bits> edge_identity, total_identity;
};

}  // namespace edgemill::ir
