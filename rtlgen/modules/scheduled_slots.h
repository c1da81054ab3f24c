// The scheduled engine's modules that a step of slots passes, from the drain to memory and the source stores.
#pragma once

#include "rtlgen/modules/fanout_trees.h"
#include "rtlgen/modules/scheduled_shape.h"

namespace edgemill::rtlgen {

struct Drain : ScheduledModule {
  Kind kind = ir::Stage::kDrain;
  Settings parameters{w.vertices,     {"GROUPS", w.geometry.StepsInTileRow()}, w.tile_bits, w.word_bits, w.state_bits,
                      w.variable_bits};
  Input clk = Clock(), reset = In("reset"), start = In("start"), reads_edges = In("reads_edges");
  Input reads = In("reads", ir::kVertexStreams), has_room = In("has_room"), yields = In("yields"),
        landed = In("landed");
  Input tiles = In("tiles", ir::kTileBits), thin = In("thin"), first_step = In("first_step", 32),
        first_place = In("first_place", 32);
  Output freed = Out("freed", 2);
  StreamIn run = Takes("run", w.run), words = Takes("words", w.words), variables = Takes("variables", w.variables);
  StreamIn constants = Takes("constants", w.constants);
  StreamOut drain = Gives("drain", w.drain), steps = Gives("steps", w.steps);
  Resources cost = Logic(170, 100 + Width(w.steps.fields));
};

struct PieceJoin : ScheduledModule {
  int latency = 1 + Latency(kAccumulate);
  Kind kind = ir::Stage::kPieceJoin;
  Settings parameters{w.vertices,
                      w.term_bits,
                      {"LATENCY", Latency(kAccumulate)},
                      w.EdgeIdentity(),
                      {"DISTANCE", w.design.host.piece_distance}};
  Input clk = Clock(), reset = In("reset");
  StreamIn pieces = Takes("pieces", w.pieces);
  StreamOut reduced = Gives("reduced", w.reduced);
  Resources cost = w.vertices * (Kernel(kAccumulate) + LutRam(w.term_bits, w.design.host.piece_distance + 2) +
                                 Logic(4, 2 * w.term_bits + 6));
};

struct StateStore : ScheduledModule {
  Kind kind = "state_store";
  Settings parameters{w.vertices, w.state_bits, {"STEPS", w.geometry.StepsOnChip()}, Ultra(w.design.rams.states)};
  Input clk = Clock(), partitioned = In("partitioned");
  StreamIn in = Takes("in", w.steps), write = Takes("write", w.new_states);
  StreamOut out = Gives("out", w.steps);
  Resources cost = Ram({w.states.Width(), w.geometry.StepsOnChip()}, w.design.rams.states) +
                   Delay(Width(w.steps.fields), kRamLatency) + Logic(w.states.Width() + 10, 30);
};

struct SlotUpdate : ScheduledModule {
  int lead;  // The cycles by which a step leaves the state store before its reductions arrive.
  int held_bits = BusWidth(w.kernels.update.kernel.inputs[0].fields), latency = Latency(kUpdate);
  FanoutTree enable = PlanEnableTree(w.schedule, Latency(kTotal), 1);
  // Of em_global_reduction: its tree, which waits for that of the enable, and then its running reduction.
  int total_latency = std::max<int>(1 + Log2(w.vertices) * Latency(kTotal), 1 + enable.levels) +
                      (Log2(Latency(kTotal)) + 1) * Latency(kTotal);
  Kind kind = ir::Stage::kSlotUpdate;
  Settings parameters{w.vertices,
                      w.state_bits,
                      w.word_bits,
                      w.value_bits,
                      w.term_bits,
                      w.total_bits,
                      w.first_bits,
                      w.count_bits,
                      {"HELD_BITS", held_bits},
                      {"LATENCY", latency},
                      {"TOTAL_LATENCY", Latency(kTotal)},
                      {"IDENTITY", 0, w.kernels.accumulators.totals.Identity(ReductionSlots::Form::kWide)},
                      {"LEAD", lead},
                      {"ENABLE_FANOUT", enable.fanout},
                      {"ENABLE_DELAY", enable.levels}};
  Input clk = Clock(), reset = In("reset"), held = In("held", w.vertices* held_bits);
  Input start = In("start"), resumes = In("resumes"), saves = In("saves");
  Output done = Out("done"), total = Out("total", w.total_bits);
  StreamIn steps = Takes("steps", w.steps), reduced = Takes("reduced", w.reduced);
  StreamOut state = Gives("state", w.new_states), value = Gives("value", w.new_values), rows = Gives("rows", w.results);
  StreamOut updated = Gives("updated", w.updated), noted = Gives("noted", w.noted);
  Resources cost = w.vertices * (Kernel(kUpdate) + Logic(w.word_bits, w.total_bits)) + GlobalReduction() +
                   Delay(Width(w.steps.fields), lead);
};

struct SourceLoader : ScheduledModule {
  Kind kind = ir::Stage::kSourceLoader;
  Settings parameters{w.pipelines, w.vertices, w.groups, w.source_bits, w.value_bits, w.word_bits, w.beat_bits};
  Input clk = Clock(), reset = In("reset"), start = In("start"), partitioned = In("partitioned");
  Input writes_cache = In("writes_cache"), half = In("half"), address = In("address", 64),
        released = In("released", w.pipelines);
  Input in_place = In("in_place"), thin = In("thin");
  Output fetch = Out("fetch"), fetch_address = Out("fetch_address", 64), fetch_beats = Out("fetch_beats", 32);
  StreamIn load = Takes("load", w.load), row = Takes("row", w.source_words), value = Takes("value", w.new_values);
  StreamOut write = Gives("write", w.source_writes);
  Resources cost = Logic(Width(w.source_writes.fields) + 130, Width(w.source_writes.fields) + 130);
};

struct ColumnWriter : ScheduledModule {
  int in_flight;  // The cycles from a step's start in the drain until it is here.

  Resources Writer(int lane_bits) const {
    const int stride = w.geometry.StepBits(lane_bits);
    return lane_bits == 0
               ? Resources{}
               : Gearbox(stride, beat.bits) + Fifo(std::max(stride, beat.bits), depth) + BurstCounter() + Logic(80, 45);
  }

  // The engine's masters that it writes through, each once.
  std::vector<uint32_t> Masters() const {
    std::vector<uint32_t> used;
    for (uint32_t range = 0; range < Ranges(); ++range) {
      if (std::ranges::count(used, MasterOf(range)) == 0) used.push_back(MasterOf(range));
    }
    return used;
  }
  uint32_t Ranges() const { return w.design.host.part_bits[1] > 0 ? ir::kVertexStreams : ir::kVertexStreams - 1; }
  uint32_t MasterOf(uint32_t range) const { return w.masters.Of(ir::VertexStream(range)); }

  ir::Setting Routes() const {
    ir::Bits routes = 0;
    for (uint32_t range = 0; range < Ranges(); ++range)
      routes |= static_cast<ir::Bits>(std::ranges::find(masters, MasterOf(range)) - masters.begin()) << 2 * range;
    return {"ROUTES", 0, {{8, routes}}};
  }

  std::vector<uint32_t> masters = Masters();
  // It holds two of the longest bursts, so that one fills while the other is sent.
  uint32_t depth = std::max(512U, std::bit_ceil<uint32_t>(2 * 4096 / beat.Bytes() + in_flight + 4));
  Kind kind = "column_writer";
  Settings parameters{w.vertices,
                      w.word_bits,
                      w.state_bits,
                      w.variable_bits,
                      {"IN_FLIGHT", in_flight},
                      {"DEPTH", depth},
                      {"MASTERS", std::ssize(masters)},
                      Routes(),
                      w.beat_bits};
  Input clk = Clock(), reset = In("reset"), bus_reset = In("bus_reset"), axi = MemoryPin(kAxiWrite, "m_axi", masters),
        start = In("start", ir::kVertexStreams);
  Input writes = In("writes", ir::kVertexStreams), addresses = In("addresses", 64 * ir::kVertexStreams);
  Input beats = In("beats", 32 * ir::kVertexStreams);
  Output busy = Out("busy", {{"words"}, {"variables"}});
  Output has_room = Out("has_room"), idle = Out("idle"), error = Out("error"), sent = Out("sent");
  StreamIn rows = Takes("rows", w.results);
  Resources cost = Writer(w.word_bits) + Writer(w.variable_bits) + Writer(w.design.host.part_bits[1]) +
                   WritePort(ir::kVertexStreams);
};

}  // namespace edgemill::rtlgen
