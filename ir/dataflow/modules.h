#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace edgemill::ir {

// The 17 modules of a pipeline under their numbers, and then what supports them.
enum class Module : uint8_t {
  kVertexSource = 1,
  kOffsetRequest,
  kMemoryController,
  kOffsetReceive,
  kOffsetMatch,
  kEdgeScheduler,
  kEdgeTagger,
  kEdgeJoin,
  kNeighborRequest,
  kBankScheduler,
  kVertexCache,
  kNeighborReorder,
  kOffsetPreprocess,
  kEdgeProcess,
  kParallelAccumulator,
  kCarryAccumulator,
  kVertexUpdate,
  kVertexStore,
  kResultWriter,
  kActiveSet,
  kCacheFiller,
  kBlockSequencer,
  kController,
  kControlPort,
  kCounter,
  kFanoutTree,
};

constexpr int kPipelineModules = 17;

// What a link carries. The templates give each one's layout.
enum class Payload : uint8_t {
  kList,
  kTargets,
  kLines,
  kSlots,
  kVertices,
  kBurst,
  kBeat,
  kOffsets,
  kRanges,
  kStep,
  kTaggedStep,
  kLookup,
  kContext,
  kOrder,
  kBankRequests,
  kBankReads,
  kAnswers,
  kValues,
  kPreparedContext,
  kTerms,
  kPartials,
  kReduced,
  kStateWrites,
  kCacheWrites,
  kChanges,
  kMark,
  kRows,
};

std::string_view Name(Payload payload);

// Whether the link has a ready signal. The others are protected by credits, or lead to modules that never stall.
bool CanStall(Payload payload);

struct StreamPort {
  std::string_view name;
  Payload payload;
};

struct ModuleInfo {
  std::string_view name;  // Its template is em_<name>.
  std::vector<StreamPort> inputs;
  std::vector<StreamPort> outputs;  // The first shows whether the module is busy.
  bool resets = true;
  bool clocked = true;
};

const ModuleInfo& Info(Module module);

}  // namespace edgemill::ir
