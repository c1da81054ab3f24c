// The scheduled engine's modules that a line of edges passes, from memory to the accumulators.
#pragma once

#include "rtlgen/modules/scheduled_shape.h"

namespace edgemill::rtlgen {

struct LineSequencer : ScheduledModule {
  static constexpr int kReadDelay = kQueueLatency + kDecoderLatency;

  Kind kind = ir::Stage::kLineSequencer;
  Settings parameters{w.pipelines, {"WEIGHT_BITS", w.line_weights.Width()}, {"READ_DELAY", kReadDelay}};
  Input clk = Clock(), reset = In("reset"), start = In("start"), reads_edges = In("reads_edges");
  Input reads_weights = In("reads_weights"), partitioned = In("partitioned"), half = In("half");
  Input tiles = In("tiles", ir::kTileBits), freed = In("freed", 2), filled = In("filled", w.pipelines);
  Output idle = Out("idle"), released = Out("released");
  StreamIn command = Takes("command", w.command), weights = Takes("weights", w.weights);
  StreamOut order = Gives("order", w.order), weighed = Gives("weighed", w.weighed), load = Gives("load", w.load);
  Resources cost = Logic(75, 43);
};

struct LineQueue : ScheduledModule {
  static constexpr uint32_t kRows = 512;  // One block RAM deep, as the template has it.
  // Enough to hide the memory's latency and a refresh. More would only keep the other streams waiting.
  static constexpr uint32_t kBursts = 16;
  static constexpr int kBurstBits = 72;

  int shares = static_cast<int>(w.masters.of_lines);
  Kind kind = ir::Stage::kLineQueue;
  Settings parameters{w.lanes, {"SHARES", shares}, w.burst, {"AWAITED", kBursts}, w.beat_bits};
  Input clk = Clock(), port_clk = Pin(kPortClock, "port_clk"), bus_reset = In("bus_reset"), reset = In("reset");
  Input clear = In("clear"), start = In("start"), address = In("address", 64 * shares), beats = In("beats", 32);
  Input shares_memory = In("shares_memory");
  Output idle = Out("idle"), error = Out("error"), hungry = Out("hungry"), received = Out("received", 9);
  Output direct = Out("direct", ir::Record(shares, {"", 1})),
         direct_burst = Out("direct_burst", ir::Record(shares, {"", kBurstBits}));
  Input direct_taken = In("direct_taken", shares), direct_arrived = In("direct_arrived", shares);
  Input direct_failed = In("direct_failed", shares);
  Input port_valid = In("port_valid", shares), port_data = In("port_data", shares* beat.bits);
  StreamIn order = Takes("order", w.order);
  StreamOut line = Gives("line", w.line);
  Resources scaling{.dsp = std::has_single_bit(w.masters.of_lines) ? 0.0 : 2.0};  // Of beats to words.
  int line_bits = ir::kMostPlanes * ir::kPlaneBits * w.lanes;
  Resources cost = ir::kMostPlanes * w.geometry.LineBits(ir::kPlaneBits) / 64.0 * Resources{.bram36 = 1} +
                   shares * (BurstCounter() + Logic(200, 200) + scaling) + Logic(2 * line_bits + 100, line_bits + 100);
};

struct LineDecoder : ScheduledModule {
  Kind kind = ir::Stage::kLineDecoder;
  Settings parameters{w.lanes, w.source_bits, w.tile_bits};
  Input clk = Clock();
  Output edges = Out("edges", 7);
  StreamIn line = Takes("line", w.line);
  StreamOut reads = Gives("reads", w.reads), routes = Gives("routes", w.routes), targets = Gives("targets", w.targets);
  Resources cost = w.lanes * Logic(w.source_bits + w.tile_bits + 6, w.source_bits + w.tile_bits + 8);
};

struct SourceStore : ScheduledModule {
  Kind kind = ir::Stage::kSourceStore;
  Settings parameters{
      w.pipelines, w.vertices, w.groups, w.value_bits, {"ROWS", w.geometry.source_rows}, Ultra(w.design.rams.values)};
  Input clk = Clock();
  Output filled = Out("filled", w.pipelines);
  StreamIn reads = Takes("reads", w.reads), write = Takes("write", w.source_writes, w.pipelines);
  StreamOut values = Gives("values", w.values);
  Resources cost = w.lanes * Ram({w.value_bits, 2 * w.geometry.source_rows}, w.design.rams.values);
};

struct Butterfly : ScheduledModule {
  const ir::Radices& radices = w.geometry.radices;
  Kind kind = ir::Stage::kButterfly;
  Settings parameters{
      {"HIGH", radices[0]}, {"MIDDLE", radices[1]}, {"LOW", radices[2]}, w.value_bits, {"LEAD", kRamLatency}};
  Input clk = Clock();
  StreamIn routes = Takes("routes", w.routes), in = Takes("in", w.values);
  StreamOut out = Gives("out", w.values);
  double switches = 3 - static_cast<double>(std::ranges::count(radices, 1));
  Resources cost = w.lanes * Logic(switches * w.value_bits, kButterflyLatency* w.value_bits + 14);
};

struct LineProcess : ScheduledModule {
  int held_bits = BusWidth(w.kernels.process.kernel.inputs[0].fields);
  int own_bits = BusWidth(w.kernels.process.kernel.inputs[1].fields);
  int target_lead = kRamLatency + kButterflyLatency, weight_lead = kQueueLatency + kDecoderLatency + target_lead;
  target::RamKind own_kind = w.design.rams.accumulators;
  Kind kind = ir::Stage::kLineProcess;
  Settings parameters{w.lanes,     w.value_bits,    {"OWN_BITS", own_bits},       w.reads_vertex,
                      w.edge_bits, w.term_bits,     {"HELD_BITS", held_bits},     {"LATENCY", Latency(kProcess)},
                      w.tile_rows, Ultra(own_kind), {"TARGET_LEAD", target_lead}, {"WEIGHT_LEAD", weight_lead}};
  Input clk = Clock(), reset = In("reset"), held = In("held", w.lanes* held_bits);
  StreamIn targets = Takes("targets", w.targets), weighed = Takes("weighed", w.weighed), in = Takes("in", w.values);
  StreamOut terms = Gives("terms", w.terms), sums = Gives("sums", w.sums);
  Resources own = Ram({own_bits, w.geometry.tile_rows}, own_kind) + Registers(target_lead * (w.tile_bits + 1));
  Resources cost = w.lanes * (Kernel(kProcess) + w.reads_vertex * own + Logic(1)) +
                   Delay(w.line_weights.Width(), weight_lead) +
                   Delay(Width(w.sums.fields), target_lead + Latency(kProcess) - kRamLatency);
};

struct AccumulatorBanks : ScheduledModule {
  uint32_t small_rows = w.geometry.SmallRows();
  Kind kind = ir::Stage::kAccumulators;
  Settings parameters{w.lanes,
                      w.vertices,
                      w.term_bits,
                      {"LATENCY", Latency(kAccumulate)},
                      w.EdgeIdentity(),
                      w.tile_rows,
                      {"SMALL_ROWS", small_rows},
                      Ultra(w.design.rams.accumulators)};
  Input clk = Clock(), reset = In("reset");
  Output landed = Out("landed");
  StreamIn sums = Takes("sums", w.sums), terms = Takes("terms", w.terms), drain = Takes("drain", w.drain);
  StreamOut pieces = Gives("pieces", w.pieces);
  Resources bank = Kernel(kAccumulate) + Ram({w.term_bits, w.geometry.tile_rows}, w.design.rams.accumulators) +
                   Ram({w.term_bits, small_rows}, target::RamKind::kBlock) +
                   Delay(w.tile_bits + 2, Latency(kAccumulate) + kRamLatency) +
                   Logic(4 * w.term_bits + 4 * w.tile_bits);
  Resources cost = w.lanes * bank + SelectTree(w.vertices * w.term_bits, w.geometry.StepsInTileRow()) +
                   Logic(50, w.vertices* w.term_bits + 80);
};

}  // namespace edgemill::rtlgen
