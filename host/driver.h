#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>

#include "host/layout/image.h"
#include "host/runtime/job.h"

namespace edgemill::host {

struct Cycles {
  uint64_t load = 0;
  uint64_t compute = 0;
  uint64_t store = 0;
  uint64_t total = 0;
};

// A module's compute cycles in which it passed something on, and in which it had something but no room. In the rest it
// was starved.
struct Activity {
  uint64_t busy = 0;
  uint64_t blocked = 0;
};

// What the design's own counters say of a run.
struct Counters {
  Cycles cycles;
  uint64_t bytes_read = 0;
  uint64_t bytes_written = 0;
  std::array<Activity, ir::kModuleNames.size()> modules;  // From number 1, as many as the engine has.
};

// What the first engine did in a compute cycle, or else what it waited for. Only the cycle model can tell.
enum class Cause : uint8_t {
  kLines,
  kEdgeMemory,
  kSources,
  kLists,
  kListWaits,
  kUpdates,
  kVertexMemory,
  kOtherEngines,
  kLatency
};
inline constexpr auto kCauseNames = std::to_array<std::string_view>(
    {"lines", "edge_memory", "sources", "lists", "list_waits", "updates", "vertex_memory", "other_engines", "latency"});
using CyclesByCause = std::array<uint64_t, kCauseNames.size()>;

// Of buffers, over the link between the host and the board.
struct Transfers {
  uint64_t bytes_sent = 0;
  uint64_t bytes_received = 0;
};

struct Execution : Outcome {
  ir::Results results;
  Counters counters;
  Transfers transfers;
  std::optional<CyclesByCause> causes;
  std::optional<int64_t> uncounted_cycles;  // By the board's clock, less the design's own total. Should be 0.
};

// The image as the driver sees it. The job refers to the image's buffers.
Job MakeJob(const ir::Dataflow& design, Image& image);

// What the readouts say, during a run or after it.
Execution ReadOut(Outcome outcome, const ir::Dataflow& design);
// The same, with the results in its image.
Execution ReadOut(Outcome outcome, const ir::Dataflow& design, const Image& image);

// What a device still holds of an image that it has run.
struct Residence {
  std::vector<uint64_t> addresses;  // By argument; empty if it holds nothing.
  std::set<size_t> changed;         // The arguments that have changed since.
};

// Copies to the device what it lacks of the image, runs the design once, and reads the results back into the image.
Execution Execute(Device& device, const ir::Dataflow& design, Image& image, const Residence& residence = {});

}  // namespace edgemill::host
