#include "rtlgen/pipeline/link_types.h"

#include <algorithm>

#include "edgemill/support/error.h"

namespace edgemill::rtlgen {
using namespace ir;

Widths::Widths(const Dataflow& design, const EngineKernels& kernels) {
  const Schedule& schedule = design.schedule;
  const Kernel& process = kernels.process.kernel;
  const Kernel& update = kernels.update.kernel;
  vertices = static_cast<int>(schedule.vertex_lanes);
  lanes = static_cast<int>(schedule.edge_lanes);
  lane = schedule.LaneBits();
  owner = std::max(1, std::countr_zero(schedule.vertex_lanes));
  slot = schedule.SlotBits();
  offset = static_cast<int>(schedule.offset_bits);
  state = BusWidth(update.outputs[0].fields);
  value = BusWidth(update.outputs[1].fields);
  total = BusWidth(update.outputs[2].fields);
  word = design.host.word_bits;
  state_stride = design.host.state_bits;
  vertex = word + state + 32;
  edge = BusWidth(process.inputs[2].fields);
  term = BusWidth(process.outputs[0].fields);
  const bool weighted = std::ranges::count(kernels.arguments, Argument::Role::kWeights, &Argument::role) != 0;
  weight = weighted ? design.program.weight->type.bits : 0;
  edge_streams = weighted ? 2 : 1;
}

std::vector<LinkField> LinkType(Payload payload, const Widths& w) {
  const int n = w.vertices;
  const int m = w.lanes;
  const LinkField last{"last"};
  const LinkField vertices{"vertex", w.vertex, n};
  const LinkField spans{"span", 2 * w.lane + 4, n};
  const LinkField picks{"pick", w.lane + 3, n};
  const LinkField slots{"neighbor_slot", w.slot, m};
  const LinkField edges{"edge", w.edge, m};
  const LinkField owners{"owner_bit", m, w.owner};
  const LinkField heads{"head", 1, m};
  const LinkField valid{"valid", 1, m};
  const LinkField ends{"ends", 1, n};
  const LinkField wanted{"wanted", 1, n};
  switch (payload) {
    case Payload::kList: return {{"row", 32}, wanted, last};
    case Payload::kLines: return {{"first", 32}, {"count", 32}};
    case Payload::kSlots: return {{"slot", 32, n}, last, wanted};
    case Payload::kVertices: return {{"vertex", 32 + w.state, n}, last, wanted};
    case Payload::kBurst: return {{"address", 64}, {"length", 8}};
    case Payload::kBeat: return {{"data", 512}};
    case Payload::kOffsets: return {{"offset", 32, n + 1}, vertices, last, wanted};
    case Payload::kRanges: return {{"range", 2 * w.offset + w.vertex + 1, n}};
    case Payload::kStep: return {vertices, spans, {"new_line"}, last};
    case Payload::kTaggedStep: return {vertices, spans, {"new_line"}, last, valid, owners};
    case Payload::kLookup:
    case Payload::kTargets:
    case Payload::kBankRequests: return {slots, valid};
    case Payload::kContext: return {vertices, spans, edges, owners, last};
    case Payload::kOrder: return {valid};
    case Payload::kBankReads: return {slots, {"granted", 1, m}, {"leads", 1, m}};
    case Payload::kAnswers: return {{"value", w.value, m}, valid};
    case Payload::kValues: return {{"value", w.value, m}};
    case Payload::kPreparedContext: return {vertices, picks, heads, edges, owners, last};
    case Payload::kTerms: return {vertices, picks, last, heads, {"term", w.term, m}};
    case Payload::kPartials:
      return {vertices, {"has_edges", 1, n}, ends, {"continued", 1, n}, last, {"partial", w.term, n}};
    case Payload::kReduced: return {vertices, ends, last, {"reduced", w.term, n}};
    case Payload::kStateWrites: return {{"write", 1 + w.slot + w.state, n}};
    case Payload::kCacheWrites: return {{"write", 1 + w.slot + w.value, n}};
    case Payload::kChanges: return {{"change", 1 + w.slot, n}};
    case Payload::kMark: return {{"slot", w.slot}};
    case Payload::kRows: return {{"word", w.word, n}, {"state", w.state_stride, n}, ends, last};
  }
  throw InternalError("unknown payload");
}

}  // namespace edgemill::rtlgen
