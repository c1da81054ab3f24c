#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "ir/schedule/schedule.h"

namespace edgemill::ir {

// The 17 modules of a pipeline, under the numbers by which reports know them. The controller drives them all.
enum class Module : uint8_t {
  kController,
  kVertexSource,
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
};

// Those of a scheduled engine, likewise.
enum class Stage : uint8_t {
  kMemoryController = 1,
  kLineSequencer,
  kLineQueue,
  kLineDecoder,
  kSourceStore,
  kButterfly,
  kLineProcess,
  kAccumulators,
  kDrain,
  kPieceJoin,
  kSlotUpdate,
  kSourceLoader,
};

// clang-format off
inline constexpr auto kModuleNames = std::to_array<std::string_view>({
    "controller", "vertex_source", "offset_request", "memory_controller", "offset_receive", "offset_match",
    "edge_scheduler", "edge_tagger", "edge_join", "neighbor_request", "bank_scheduler", "vertex_cache",
    "neighbor_reorder", "offset_preprocess", "edge_process", "parallel_accumulator", "carry_accumulator",
    "vertex_update"});
inline constexpr auto kStageNames = std::to_array<std::string_view>({
    "controller", "memory_controller", "line_sequencer", "line_queue", "line_decoder", "source_store", "butterfly",
    "line_process", "accumulators", "drain", "piece_join", "slot_update", "source_loader"});
// clang-format on

constexpr std::string_view Name(Module module) { return kModuleNames.at(static_cast<size_t>(module)); }
constexpr std::string_view Name(Stage stage) { return kStageNames.at(static_cast<size_t>(stage)); }

// The names of an engine's numbered modules, from number 1 up.
constexpr std::span<const std::string_view> NumberedModules(EngineKind engine) {
  using Names = std::span<const std::string_view>;
  return (engine == EngineKind::kScheduled ? Names(kStageNames) : Names(kModuleNames)).subspan(1);
}

}  // namespace edgemill::ir
