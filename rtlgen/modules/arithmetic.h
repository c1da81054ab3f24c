// Modules 14 to 17, which hold the user's arithmetic.
#pragma once

#include "rtlgen/modules/fanout_trees.h"
#include "rtlgen/modules/pipeline_shape.h"

namespace edgemill::rtlgen {

struct Arithmetic : PipelineModule {
  using enum KernelRole;
  using Form = ReductionSlots::Form;

  // What rides beside the terms, of each vertex.
  int WindowBits() const { return w.vertices * (w.lane_bits + 3 + w.vertex_bits); }
};

struct EdgeProcess : Arithmetic {
  int held_bits = BusWidth(w.kernels.process.kernel.inputs[0].fields), own_bits = 32 + w.state_bits;
  Kind kind = ir::Module::kEdgeProcess;
  Settings parameters{w.vertices,
                      w.lanes,
                      w.vertex_bits,
                      w.edge_bits,
                      w.value_bits,
                      {"TERM_BITS", w.result_bits},
                      {"HELD_BITS", held_bits},
                      {"LATENCY", Latency(kProcess)},
                      {"OWN_BITS", own_bits},
                      w.reads_vertex};
  Input clk = Clock(), reset = In("reset"), held = In("held", w.lanes* held_bits);
  StreamIn context = Takes("context", w.prepared), values = Takes("values", w.values);
  StreamOut out = Gives("out", w.results);
  Resources gather = Multiplexer(own_bits, w.vertices) + Registers(own_bits + w.edge_bits + w.value_bits);
  Resources cost = w.lanes * (Kernel(kProcess) + w.reads_vertex * gather) +
                   Delay(w.lanes + 1 + WindowBits(), w.reads_vertex + Latency(kProcess));
};

struct ParallelAccumulator : Arithmetic {
  Resources Cost() const {
    const int latency = Latency(kCombine);
    Resources total = Delay(WindowBits(), w.lane_bits * latency + 1) +
                      w.vertices * (Multiplexer(w.term_bits, w.lanes) + Registers(w.term_bits + 3));
    for (int half = 1; half < w.lanes; half *= 2) {
      for (int lane = 0; lane < w.lanes; ++lane)
        total += (lane & half) == 0 ? Delay(w.term_bits, latency) : Kernel(kCombine) + Logic(w.term_bits, latency);
    }
    return total;
  }

  Kind kind = ir::Module::kParallelAccumulator;
  Settings parameters{w.vertices,
                      w.lanes,
                      w.vertex_bits,
                      w.term_bits,
                      {"LATENCY", Latency(kCombine)},
                      {"IDENTITY", 0, w.kernels.accumulators.edges.Identity(Form::kNarrow)}};
  Input clk = Clock(), reset = In("reset");
  StreamIn in = Takes("in", w.terms);
  StreamOut out = Gives("out", w.partials);
  Resources cost = Cost();
};

struct CarryAccumulator : Arithmetic {
  int carry_bits = BusWidth(w.kernels.accumulators.edges.Fields(Form::kWide));
  int running_latency = (Log2(Latency(kCarry)) + 1) * Latency(kCarry);
  int latency = 1 + Latency(kWiden) + running_latency + Latency(kCarry) + Latency(kNarrow);
  FanoutTree enable = PlanEnableTree(w.schedule, Latency(kCarry), 7);
  Kind kind = ir::Module::kCarryAccumulator;
  Settings parameters{w.vertices,
                      w.vertex_bits,
                      w.term_bits,
                      {"CARRY_BITS", carry_bits},
                      {"WIDEN_LATENCY", Latency(kWiden)},
                      {"COMBINE_LATENCY", Latency(kCarry)},
                      {"NARROW_LATENCY", Latency(kNarrow)},
                      {"IDENTITY", 0, w.kernels.accumulators.edges.Identity(Form::kWide)},
                      {"ENABLE_FANOUT", enable.fanout},
                      {"ENABLE_DELAY", enable.levels}};
  Input clk = Clock(), reset = In("reset");
  StreamIn in = Takes("in", w.partials);
  StreamOut out = Gives("out", w.reduced);
  int step_bits = Width(w.reduced.fields);
  Resources cost = 2 * (Kernel(kWiden) + Multiplexer(w.term_bits, 2 * w.vertices - 1) + Registers(w.term_bits)) +
                   RunningReduction(carry_bits, Latency(kCarry), Kernel(kCarry)) + Kernel(kCarry) + Kernel(kNarrow) +
                   Delay(carry_bits, running_latency) + Delay(step_bits, latency) + Delay(step_bits, enable.levels) +
                   Logic(w.vertices * w.term_bits, step_bits + carry_bits + latency);
};

struct VertexUpdate : Arithmetic {
  int held_bits = BusWidth(w.kernels.update.kernel.inputs[0].fields);
  FanoutTree enable = PlanEnableTree(w.schedule, Latency(kTotal), 1);
  Kind kind = ir::Module::kVertexUpdate;
  Settings parameters{w.vertices,
                      w.slot_bits,
                      w.state_bits,
                      w.word_bits,
                      {"COLUMN_BITS", kWord.bits* w.plan.column_words},
                      w.value_bits,
                      w.term_bits,
                      w.total_bits,
                      {"HELD_BITS", held_bits},
                      {"LATENCY", Latency(kUpdate)},
                      {"TOTAL_LATENCY", Latency(kTotal)},
                      {"IDENTITY", 0, w.kernels.accumulators.totals.Identity(Form::kWide)},
                      {"ENABLE_FANOUT", enable.fanout},
                      {"ENABLE_DELAY", enable.levels}};
  Input clk = Clock(), reset = In("reset"), held = In("held", w.vertices* held_bits);
  Input new_sweep = In("new_sweep"), saves = In("saves"), is_final = In("is_final");
  Output done = Out("done"), total = Out("total", w.total_bits);
  StreamIn in = Takes("in", w.reduced);
  StreamOut state = Gives("state", w.state_writes), value = Gives("value", w.cache_writes);
  StreamOut rows = Gives("rows", w.rows);
  Resources cost = w.vertices * (Kernel(kUpdate) + Logic(w.word_bits, w.total_bits)) + GlobalReduction() +
                   Delay(w.vertices * (w.slot_bits + 1) + 1, Latency(kUpdate));
};

}  // namespace edgemill::rtlgen
