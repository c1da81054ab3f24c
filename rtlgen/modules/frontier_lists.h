// The modules that a listed vertex's edges pass, from memory to the accumulators.
#pragma once

#include "rtlgen/modules/frontier_shape.h"
#include "rtlgen/modules/memory.h"

namespace edgemill::rtlgen {

struct VertexList : FrontierModule {
  int width = Width(w.listed.fields) - 1;
  Kind kind = "vertex_list";
  Settings parameters{w.vertices, w.value_bits, w.first_bits, w.count_bits, {"ROWS", ir::kListRows}};
  Input clk = Clock(), reset = In("reset"), start = In("start"), notes = In("notes"), follow = In("follow");
  Output overflowed = Out("overflowed");
  StreamIn noted = Takes("noted", w.noted);
  StreamOut vertex = Gives("vertex", w.listed);
  Resources cost = w.vertices * (Ram({width, ir::kListRows}, target::RamKind::kBlock) + Logic(0.4 * width + 15, 15)) +
                   Logic(30, width + 15);
};

struct ListReader : FrontierModule {
  // A request is seldom longer than a beat or two, so this allows as many of them as a channel can have under way.
  static constexpr uint32_t kQueue = 64, kAwaited = 64;

  MemoryReader Reader() const { return {request, beats_in, {{kQueue}}}; }

  int weight_bits = w.design.host.list_weight_bits;
  int packet_bits = ir::PacketFormat{w.schedule.vertex_lanes, w.schedule.channels, weight_bits}.Bits();
  Kind kind = "list_reader";
  Settings parameters{w.pipelines,
                      w.vertices,
                      w.value_bits,
                      w.edge_bits,
                      {"WEIGHTED", weight_bits > 0},
                      w.entry_bits,
                      w.first_bits,
                      w.count_bits,
                      {"PACKET_BITS", packet_bits},
                      w.credits,
                      {"AWAITED", kAwaited},
                      w.burst,
                      w.beat_bits};
  Input clk = Clock(), reset = In("reset"), address = In("address", 64), credit_pulses = In("credits", w.pipelines);
  StreamIn vertex = Takes("vertex", w.listed), beats_in = Takes("beat", w.beat);
  StreamOut request = Gives("request", w.request), sent = Gives("sent", w.sent);
  Resources cost = BurstCounter() + Fifo(w.value_bits + 22, kAwaited) + Unpacker(packet_bits) +
                   SkidBuffer(w.packet_width) + Logic(200, w.packet_width + 150);
};

struct PacketMerge : FrontierModule {
  Kind kind = "packet_merge";
  Settings parameters{w.pipelines, {"ENGINE", PipelineNumber()}, w.vertices, w.value_bits, w.edge_bits, w.entry_bits,
                      w.credits};
  Input clk = Clock(), reset = In("reset");
  Output credit_pulses = Out("credits", ir::Record(w.pipelines, {"engine"}));
  StreamIn sent = Takes("sent", w.sent, w.pipelines);
  StreamOut packet = Gives("packet", w.packet);
  Resources cost = w.pipelines * Fifo(w.packet_width, w.credits) + SelectTree(w.packet_width, w.pipelines) +
                   Logic(30, w.packet_width + 10);
};

struct PacketGate : FrontierModule {
  int hazard = static_cast<int>(w.design.host.hazard);
  Kind kind = "packet_gate";
  Settings parameters{w.vertices, w.value_bits, w.edge_bits, w.entry_bits, w.window_steps, {"HAZARD", hazard}};
  Input clk = Clock(), reset = In("reset"), gathers = In("gathers"), merges = In("merges"), window = In("window", 32);
  Output count = Out("count", 5);
  StreamIn packet = Takes("packet", w.packet);
  StreamOut edges = Gives("edges", w.edges);
  Resources cost = SkidBuffer(w.packet_width + w.vertices) +
                   Logic(w.value_bits / 3.0 + 10, w.packet_width + w.value_bits) +
                   w.vertices * Logic(60 + 8 * (hazard - 1), 17 * (hazard - 1));
};

struct ListLookup : FrontierModule {
  static constexpr int kLatency = 5;  // As the template has it.

  Kind kind = "list_lookup";
  Settings parameters{
      w.pipelines, {"ENGINE", PipelineNumber()}, w.lanes, w.vertices, w.source_bits, w.value_bits, w.edge_bits,
      w.entry_bits};
  Input clk = Clock(), reset = In("reset"), follows = In("follows"), gathers = In("gathers"), half = In("half");
  StreamIn lines = Takes("lines", w.reads), values = Takes("values", w.values), in = Takes("in", w.edges);
  StreamOut reads = Gives("reads", w.reads), out = Gives("out", w.edges);
  Resources cost = w.lanes * Logic(w.source_bits) + Delay(w.target_width + w.entry_weights.Width(), kLatency) +
                   Delay(w.value_bits, 3) +
                   w.vertices * (SelectTree(w.value_bits, w.geometry.StepsInTileRow()) +
                                 Logic(2 * w.value_bits + 20, 3 * w.value_bits + 22));
};

struct ListProcess : FrontierModule {
  int held_bits = BusWidth(w.kernels.process.kernel.inputs[0].fields);
  Kind kind = "list_process";
  Settings parameters{w.vertices,
                      w.value_bits,
                      {"OWN_BITS", BusWidth(w.kernels.process.kernel.inputs[1].fields)},
                      w.edge_bits,
                      w.entry_bits,
                      w.term_bits,
                      {"HELD_BITS", held_bits},
                      {"LATENCY", Latency(kProcess)}};
  Input clk = Clock(), reset = In("reset"), held = In("held", w.vertices* held_bits);
  StreamIn edges = Takes("edges", w.edges);
  StreamOut offers = Gives("offers", w.offers);
  Resources cost = w.vertices * Kernel(kProcess) + Delay(w.target_width, Latency(kProcess));
};

struct ListTotal : FrontierModule {
  int latency = Latency(kAccumulate), delay = 1 + (Log2(w.vertices) + Log2(latency) + 1) * latency;
  Kind kind = "list_total";
  Settings parameters{w.vertices, w.entry_bits, w.term_bits, {"LATENCY", latency}, w.EdgeIdentity()};
  Input clk = Clock(), reset = In("reset"), gathers = In("gathers");
  StreamIn in = Takes("in", w.offers);
  StreamOut out = Gives("out", w.offers);
  Resources cost = (w.vertices - 1) * Kernel(kAccumulate) +
                   RunningReduction(w.term_bits, latency, Kernel(kAccumulate)) + Delay(w.target_width, delay) +
                   Logic(Width(w.offers.fields), w.vertices* w.term_bits);
};

struct ListDeposit : FrontierModule {
  // The way through the controller to the drain adds far more than the rest of the landing.
  int landing = Latency(kAccumulate);
  Kind kind = "list_deposit";
  Settings parameters{w.lanes, w.vertices, w.entry_bits, w.term_bits, w.tile_bits, {"LANDING", landing}};
  Input clk = Clock(), reset = In("reset"), follows = In("follows"), window = In("window", 32);
  Output done = Out("done");
  StreamIn offers = Takes("offers", w.offers), line_sums = Takes("line_sums", w.sums),
           line_terms = Takes("line_terms", w.terms);
  StreamOut touched = Gives("touched", w.touched), sums = Gives("sums", w.sums), terms = Gives("terms", w.terms);
  Resources cost = w.lanes * Logic(w.term_bits + w.tile_bits + 2, 1) + Delay(w.vertices * w.term_bits, 3) +
                   w.vertices * Logic(20, w.tile_bits);
};

}  // namespace edgemill::rtlgen
