#include "ir/dataflow/modules.h"

#include <array>

namespace edgemill::ir {

std::string_view Name(Payload payload) {
  static constexpr auto kNames = std::to_array<std::string_view>({"list",
                                                                  "targets",
                                                                  "lines",
                                                                  "slots",
                                                                  "vertices",
                                                                  "burst",
                                                                  "beat",
                                                                  "offsets",
                                                                  "ranges",
                                                                  "step",
                                                                  "tagged_step",
                                                                  "lookup",
                                                                  "context",
                                                                  "order",
                                                                  "bank_requests",
                                                                  "bank_reads",
                                                                  "answers",
                                                                  "values",
                                                                  "prepared_context",
                                                                  "terms",
                                                                  "partials",
                                                                  "reduced",
                                                                  "state_writes",
                                                                  "cache_writes",
                                                                  "changes",
                                                                  "mark",
                                                                  "rows"});
  return kNames.at(static_cast<size_t>(payload));
}

bool CanStall(Payload payload) {
  return payload <= Payload::kOrder || payload == Payload::kValues || payload == Payload::kPreparedContext;
}

const ModuleInfo& Info(Module module) {
  using enum Payload;
  static const std::vector<ModuleInfo> modules{
      {"vertex_source", {{"list", kList}}, {{"out", kSlots}}},
      {"offset_request", {{"in", kVertices}}, {{"out", kVertices}, {"request", kBurst}}},
      {"memory_controller", {{"request", kBurst}}, {{"beat", kBeat}}},
      {"offset_receive", {{"in", kVertices}, {"beat", kBeat}}, {{"out", kOffsets}}},
      {"offset_match", {{"in", kOffsets}}, {{"out", kRanges}, {"lines", kLines}}},
      {"edge_scheduler", {{"in", kRanges}, {"lines", kLines}}, {{"out", kStep}, {"request", kBurst}}},
      {"edge_tagger", {{"in", kStep}}, {{"out", kTaggedStep}}, false},
      {"edge_join", {{"in", kTaggedStep}, {"beat", kBeat}}, {{"lookup", kLookup}, {"context", kContext}}},
      {"neighbor_request",
       {{"in", kLookup}},
       {{"order", kOrder}, {"out", kBankRequests}, {"targets", kTargets}},
       false,
       false},
      {"bank_scheduler", {{"in", kBankRequests}}, {{"out", kBankReads}}},
      {"vertex_cache", {{"in", kBankReads}, {"write", kCacheWrites}}, {{"out", kAnswers}}},
      {"neighbor_reorder", {{"order", kOrder}, {"in", kAnswers}}, {{"out", kValues}}},
      {"offset_preprocess", {{"in", kContext}}, {{"out", kPreparedContext}}, false, false},
      {"edge_process", {{"context", kPreparedContext}, {"values", kValues}}, {{"out", kTerms}}},
      {"parallel_accumulator", {{"in", kTerms}}, {{"out", kPartials}}},
      {"carry_accumulator", {{"in", kPartials}}, {{"out", kReduced}}},
      {"vertex_update",
       {{"in", kReduced}},
       {{"state", kStateWrites}, {"value", kCacheWrites}, {"changes", kChanges}, {"rows", kRows}}},
      {"vertex_store", {{"in", kSlots}, {"write", kStateWrites}}, {{"out", kVertices}}},
      {"result_writer", {{"in", kRows}}, {}},
      {"active_set",
       {{"changes", kChanges}, {"targets", kTargets}, {"marks", kMark}},
       {{"list", kList}, {"mark", kMark}}},
      {"cache_filler", {{"in", kCacheWrites}, {"beat", kBeat}}, {{"out", kCacheWrites}, {"request", kBurst}}},
      {"block_sequencer", {{"beat", kBeat}}, {{"request", kBurst}}},
      {"controller"},
      {"control_port"},
      {"counter"},
      {"fanout_tree", {}, {}, false},
  };
  return modules.at(static_cast<size_t>(module) - 1);
}

}  // namespace edgemill::ir
