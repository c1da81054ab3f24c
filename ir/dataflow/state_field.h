#pragma once

#include <compare>
#include <cstdint>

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
    kNeighborAddress,  // `element` is the share of the lines.
    kNeighborBeats,
    kWeightAddress,
    kWeightBeats,
    kBlocksAddress,
    kBlockBeats,
    kUnit,  // From here on, only a pipeline with errands or records has them.
    kReduces,
    kReadsRecords,
    kWritesRecords,
    kItemsAddress,  // Of the records, or of the column that stands in for them.
    kItemBeats,
    kItemCount,
    kFarOffsetsAddress,  // These three are of the neighbours' own lists.
    kFarNeighborAddress,
    kFarRecordsAddress,
  };

  Role role = Role::kLaunch;
  uint32_t index = 0;
  uint32_t element = 0;

  auto operator<=>(const StateField&) const = default;
};

enum class Phase : uint8_t { kLoad, kCompute, kStore };

}  // namespace edgemill::ir
