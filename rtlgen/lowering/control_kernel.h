#pragma once

#include <compare>
#include <vector>

#include "rtlgen/lowering/lane_kernels.h"

namespace edgemill::rtlgen {

// One field of the controller's state.
struct StateField {
  enum class Role : uint8_t {
    kLaunch,
    kHalt,
    kStep,
    kVariable,  // From here to kLoopTrips, `index` is a variable: for a loop, its counter.
    kLoopCount,
    kLoopEntries,
    kLoopTrips,
    kIterations,
    kUnconvergedLoop,
    kHalf,
    kWindow,
    kTask,  // From here on, the settings of the running task, which mean nothing between tasks.
    kIsFirst,
    kLoads,
    kSaves,
    kReadsEdges,
    kReadsWeights,
    kReadsNeighbors,
    kWritesCache,
    kInPlace,
    kFollows,
    kGathers,
    kMerges,
    kResumes,
    kTiles,
    kRepeats,
    kEdgeList,
    kReadsState,
    kWritesState,
    kBlockCount,
    kColumnAddress,  // From here on, `index` is the pipeline.
    kOffsetsAddress,
    kNeighborAddress,
    kNeighborBeats,
    kWeightAddress,
    kWeightBeats,
    kBlocksAddress,
    kBlockBeats,
  };

  Role role = Role::kLaunch;
  uint32_t index = 0;
  uint32_t element = 0;

  auto operator<=>(const StateField&) const = default;
};

enum class Phase : uint8_t { kLoad, kCompute, kStore };

// What the controller does between one task or branch and the next.
struct ControlStep {
  Phase phase = Phase::kLoad;
  std::vector<ir::NodeId> values;  // What must have settled before the step is taken.
};

// The program's control flow and scalar arithmetic, as a function from the controller's state to its next state.
// Inputs, all held: state, arguments, totals. Output: next.
struct ControlKernel {
  ir::Kernel kernel;
  std::vector<StateField> fields;  // Parallel to the state's bus.
  std::vector<ControlStep> steps;
};

ControlKernel BuildControlKernel(const EngineProgram& plan, const Accumulators& accumulators,
                                 const std::vector<ir::Argument>& arguments, const ir::Schedule& schedule);

}  // namespace edgemill::rtlgen
