#pragma once

#include "ir/dataflow/block_descriptor.h"
#include "rtlgen/modules/description.h"

namespace edgemill::rtlgen {

struct PipelineShape : Shape {
  const Size bank_bits{"BANK_BITS", std::countr_zero(schedule.banks)};
  const Size slot_bits{"SLOT_BITS", schedule.SlotBits()};
  const Size offset_bits{"OFFSET_BITS", static_cast<int>(schedule.offset_bits)};
  const Size id_bits{"ID_BITS", static_cast<int>(schedule.id_bits)};
  const Size state_stride{"STATE_STRIDE", design.host.state_bits};
  const Size vertex_bits{"VERTEX_BITS", word_bits + state_bits + 32};
  const Size weight_bits{"WEIGHT_BITS", weighted ? design.program.weight->type.bits : 0};
  // What module 14 gives for an edge. It is more than the term if edges have records.
  const int result_bits = BusWidth(kernels.process.kernel.outputs[0].fields);
  const int edge_streams = weighted ? 2 : 1;
  const int lane_bits = schedule.LaneBits();

  // Fields that pass through several modules.
  const ir::RecordField last{"last"}, new_line{"new_line"}, row = OfVertex("vertices", vertex_bits);
  const ir::RecordField ends = OfVertex("ends"), continued = OfVertex("continued");
  const ir::RecordField firsts = OfVertex("firsts", lane_bits + 1), stops = OfVertex("stops", lane_bits + 1);
  const ir::RecordField picks = OfVertex("picks", lane_bits), has_edges = OfVertex("has_edges");
  const ir::RecordField written = OfVertex("slots", slot_bits), enables = OfVertex("enables");
  const ir::RecordField neighbors = OfEdge("slots", slot_bits), weights = OfEdge("weights", edge_bits);
  const ir::RecordField present = OfEdge("present"), heads = OfEdge("heads");
  const ir::RecordField owners{"owners", lanes, std::max(1, std::countr_zero(schedule.vertex_lanes))};

  const ir::Payload block{"block", FieldsOf(ir::BlockDescriptor{})};
  const ir::Payload slots{"slots", {OfVertex("slots", 32), last}};
  const ir::Payload stored{"vertices", {OfVertex("slots", 32), OfVertex("states", state_bits), last}};
  const ir::Payload offsets{"offsets", {{"offsets", 32, vertices + 1}, row, last}};
  const ir::Payload ranges{"ranges", {OfVertex("begins", offset_bits), OfVertex("ends", offset_bits), row, last}};
  const ir::Payload step{"step", {row, firsts, stops, ends, continued, new_line, last}};
  const ir::Payload tagged_step{"tagged_step", {row, firsts, stops, ends, continued, new_line, last, present, owners}};
  const ir::Payload lookup{"lookup", {neighbors, present}};
  const ir::Payload context = Context(OfEdge("weights", std::max<int>(1, weight_bits)));
  const ir::Payload recorded_context = Context(weights);
  const ir::Payload order{"order", {present}};
  const ir::Payload bank_requests{"bank_requests", lookup.fields, kNeverStalls};
  const ir::Payload bank_reads{"bank_reads", {neighbors, OfEdge("granted"), OfEdge("leads")}, kNeverStalls};
  const ir::Payload answers{"answers", {OfEdge("values", value_bits), present}, kNeverStalls};
  const ir::Payload values{"values", {OfEdge("data", value_bits)}};
  const ir::Payload prepared{"prepared_context",
                             {row, picks, has_edges, ends, continued, heads, weights, owners, last}};
  const ir::Payload terms = Terms(term_bits), results = Terms(result_bits);
  const ir::Payload partials{
      "partials", {row, has_edges, ends, continued, last, OfVertex("partials", term_bits)}, kNeverStalls};
  const ir::Payload reduced{"reduced", {row, ends, last, OfVertex("reduced", term_bits)}, kNeverStalls};
  const ir::Payload state_writes{"state_writes", {enables, written, OfVertex("states", state_bits)}, kNeverStalls};
  const ir::Payload cache_writes{"cache_writes", {enables, written, OfVertex("values", value_bits)}, kNeverStalls};
  const ir::Payload rows{
      "rows", {OfVertex("words", word_bits), OfVertex("states", state_stride), ends, last}, kNeverStalls};

  ir::Payload Context(const ir::RecordField& of_edge) const {
    return {"context", {row, firsts, stops, ends, continued, of_edge, owners, last}};
  }
  ir::Payload Terms(int bits) const {
    return {"terms", {row, picks, has_edges, ends, continued, last, heads, OfEdge("terms", bits)}, kNeverStalls};
  }
};

using PipelineModule = DescriptionIn<PipelineShape>;

}  // namespace edgemill::rtlgen
