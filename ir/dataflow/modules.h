#pragma once

#include <array>
#include <cstdint>
#include <string_view>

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

constexpr int kPipelineModules = 17;

constexpr std::string_view Name(Module module) {
  // clang-format off
  return std::array{
      "controller", "vertex_source", "offset_request", "memory_controller", "offset_receive", "offset_match",
      "edge_scheduler", "edge_tagger", "edge_join", "neighbor_request", "bank_scheduler", "vertex_cache",
      "neighbor_reorder", "offset_preprocess", "edge_process", "parallel_accumulator", "carry_accumulator",
      "vertex_update"}.at(static_cast<size_t>(module));
  // clang-format on
}

}  // namespace edgemill::ir
