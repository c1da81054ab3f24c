#pragma once

#include "rtlgen/lowering/engine_kernels.h"

#include <algorithm>

namespace edgemill::rtlgen {

inline ir::Record RecordOf(const ir::Bus& bus) {
  ir::Record record;
  for (const ir::Field& field : bus) record.push_back({field.name, field.type.bits});
  return record;
}

// A number that several templates take, under the name of their parameter.
struct Size {
  const char* parameter;
  int value;

  operator int() const { return value; }
  operator ir::Setting() const { return {parameter, value}; }
};

// The sizes from which every module's description follows, and the records that its streams carry. Each field is a port
// of the templates at both ends, which explain it. Each engine adds its own to these.
struct Shape {
  const ir::Dataflow& design;
  const EngineProgram& plan;
  const EngineKernels& kernels;
  const ir::Schedule& schedule = design.schedule;

  const Size pipelines{"PIPELINES", static_cast<int>(schedule.channels)};
  const Size vertices{"VERTICES", static_cast<int>(schedule.vertex_lanes)};
  const Size lanes{"LANES", static_cast<int>(schedule.edge_lanes)};
  const Size beat_bits{"BEAT_BITS", design.target.beat.bits};
  const Size burst{"BURST", 16};

  const Size state_bits{"STATE_BITS", BusWidth(kernels.update.kernel.outputs[0].fields)};
  const Size value_bits{"VALUE_BITS", BusWidth(kernels.update.kernel.outputs[1].fields)};
  const Size total_bits{"TOTAL_BITS", BusWidth(kernels.update.kernel.outputs[2].fields)};
  const Size edge_bits{"EDGE_BITS", BusWidth(kernels.process.kernel.inputs[2].fields)};
  const Size term_bits{"TERM_BITS",
                       BusWidth(kernels.accumulators.edges.Fields(plan.is_scheduled ? ReductionSlots::Form::kWide
                                                                                    : ReductionSlots::Form::kNarrow))};
  const Size reads_vertex{"READS_VERTEX", kernels.process.reads_vertex ? 1 : 0};
  const Size word_bits{"WORD_BITS", design.host.word_bits};
  const bool weighted = std::ranges::any_of(design.host.edges, &ir::EdgeUse::weighted);

  ir::RecordField OfVertex(const char* name, int bits = 1) const { return {name, bits, vertices}; }
  ir::RecordField OfEdge(const char* name, int bits = 1) const { return {name, bits, lanes}; }

  static constexpr bool kNeverStalls = false;
  const ir::Payload request{"burst", {{"address", 64}, {"length", 8}}};
  const ir::Payload beat{"beat", {{"data", beat_bits}}};
};

}  // namespace edgemill::rtlgen
