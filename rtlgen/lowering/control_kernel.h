#pragma once

#include <compare>
#include <vector>

#include "edgemill/ir/lowering/lane_kernels.h"

namespace edgemill::ir {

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
    kHasPushed,
    kGoneInPlace,
    kPass,  // From here on, the settings of the running pass, which mean nothing between passes.
    kIsFirst,
    kLoads,
    kSaves,
    kReadsEdges,
    kReadsWeights,
    kReadsNeighbors,
    kWritesCache,
    kInPlace,
    kListed,
    kPushes,
    kSettles,
    kSkips,
    kRepeats,
    kBlockCount,
    kColumnAddress,  // From here on, `index` is the pipeline.
    kOffsetsAddress,
    kNeighborAddress,
    kNeighborBeats,
    kWeightAddress,
    kWeightBeats,
    kBlocksAddress,
  };

  Role role = Role::kLaunch;
  uint32_t index = 0;
  uint32_t element = 0;

  auto operator<=>(const StateField&) const = default;
};

enum class Phase : uint8_t { kLoad, kCompute, kStore };

// What the controller does between one pass or branch and the next.
struct ControlStep {
  Phase phase = Phase::kLoad;
  std::vector<NodeId> values;  // What must have settled before the step is taken.
};

// The program's control flow and scalar arithmetic, as a function from the controller's state to its next state.
// Inputs, all held: state, arguments, totals. Output: next.
struct ControlKernel {
  Kernel kernel;
  std::vector<StateField> fields;  // Parallel to the state's bus.
  std::vector<ControlStep> steps;
};

ControlKernel BuildControlKernel(const EngineProgram& plan, const Accumulators& accumulators,
                                 const std::vector<Argument>& arguments, const Schedule& schedule);

}  // namespace edgemill::ir
