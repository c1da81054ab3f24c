#pragma once

#include "ir/dataflow/line_format.h"
#include "ir/dataflow/masters.h"
#include "rtlgen/modules/description.h"

namespace edgemill::rtlgen {

struct ScheduledShape : Shape {
  const ir::Geometry geometry{schedule};
  const ir::Masters masters{schedule, design.target.beat};

  const Size groups{"GROUPS", static_cast<int>(geometry.StepsInSourceRow())};
  const Size source_bits{"SOURCE_BITS", Costs::Log2(geometry.source_rows)};
  const Size tile_rows{"TILE_ROWS", static_cast<int>(geometry.tile_rows)};
  const Size tile_bits{"TILE_BITS", Costs::Log2(tile_rows)};
  const Size variable_bits{"VARIABLE_BITS", design.host.part_bits[0]};
  const int constant_bits = std::max(1, design.host.part_bits[1]);
  const Size first_bits{"FIRST_BITS", ir::kListFirstBits}, count_bits{"COUNT_BITS", ir::kListCountBits};
  const int word_stride = geometry.StepBits(word_bits);

  // Fields that pass through several modules.
  const ir::RecordField source_row{"source_row", 16}, destination_row{"destination_row", 16};
  const ir::RecordField half{"half"}, own{"own"}, buffer{"buffer"}, closes{"closes"}, step{"step", 32};
  const ir::RecordField rows = OfEdge("rows", tile_bits), present = OfEdge("present"), keeps = OfVertex("keeps");
  const ir::RecordField states = OfVertex("states", state_bits),
                        line_weights{"weights", weighted ? lanes* edge_bits : lanes};

  const ir::Payload command{"command", FieldsOf(ir::LineCommand{})};
  const ir::Payload run{"run", FieldsOf(ir::DrainRun{vertices})};
  const ir::Payload weights{"weights", {line_weights}};
  const ir::Payload words{"words", {OfVertex("data", word_bits)}};
  const ir::Payload variables{"variables", {OfVertex("data", variable_bits)}};
  const ir::Payload constants{"constants", {OfVertex("data", constant_bits)}};
  const ir::Payload source_words{"source_words", {{"data", word_stride, groups}}};
  const ir::Payload load{"load", {{"first_beat", 32}, {"rows", 16}}};
  const ir::Payload order{"order", {source_row, destination_row, {"extra_planes", 3}, half, own, buffer, closes}};

  const ir::Payload weighed{"weighed", {line_weights}, kNeverStalls};
  const ir::Payload line{
      "line",
      {{"planes", ir::kPlaneBits* lanes, ir::kMostPlanes}, source_row, destination_row, half, own, buffer, closes},
      kNeverStalls};
  const ir::Payload reads{"reads", {OfEdge("rows", source_bits), half}, kNeverStalls};
  const ir::Payload routes{"routes", {OfEdge("selects", ir::kSelectBits)}, kNeverStalls};
  const ir::Payload targets{"targets", {rows, present, own, buffer, closes}, kNeverStalls};
  const ir::Payload values{"values", {OfEdge("values", value_bits)}, kNeverStalls};
  const ir::Payload terms{"terms", {OfEdge("terms", term_bits)}, kNeverStalls};
  const ir::Payload sums{"sums", {rows, present, buffer, closes}, kNeverStalls};
  const ir::Payload drain{"drain", {{"buffered"}, buffer, {"row", tile_bits}, {"group", 6}, keeps}, kNeverStalls};
  const ir::Payload pieces{"pieces", {OfVertex("terms", term_bits), keeps}, kNeverStalls};
  const ir::Payload reduced{"reduced", {OfVertex("terms", term_bits)}, kNeverStalls};
  const ir::Payload steps{"steps", {OfVertex("ends"), {"last"}, step, OfVertex("words", 32), states}, kNeverStalls};
  const ir::Payload new_states{"states", {step, states}, kNeverStalls};
  const ir::Payload new_values{"new_values", {step, OfVertex("values", value_bits)}, kNeverStalls};
  const ir::Payload updated{"updated", {step, OfVertex("awake")}, kNeverStalls};
  const ir::Payload noted{"noted",
                          {OfVertex("listed"), OfVertex("firsts", first_bits), OfVertex("counts", count_bits),
                           OfVertex("values", value_bits)},
                          kNeverStalls};
  const ir::Payload results{"rows", {OfVertex("words", word_bits), states}, kNeverStalls};
  const ir::Payload source_writes{
      "source_writes",
      {{"row", source_bits}, half, {"enables", 1, groups}, {"values", value_bits, groups* vertices}, {"last"}},
      kNeverStalls};

  ir::Setting EdgeIdentity() const {
    return {"IDENTITY", 0, kernels.accumulators.edges.Identity(ReductionSlots::Form::kWide)};
  }
};

struct ScheduledModule : DescriptionIn<ScheduledShape> {
  using enum KernelRole;

  // The cycles that an item takes through the modules whose templates fix them.
  static constexpr int kQueueLatency = 2, kDecoderLatency = 1, kRamLatency = 2, kButterflyLatency = 2,
                       kDrainLatency = 3;
};

}  // namespace edgemill::rtlgen
