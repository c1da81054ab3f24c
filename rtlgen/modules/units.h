// The modules that run errands.
#pragma once

#include "rtlgen/modules/arrays.h"

namespace edgemill::rtlgen {

struct ErrandDispatch : PipelineModule {
  int idlers;
  Kind kind = "errand_dispatch";
  Settings parameters{{"UNITS", kUnits}, {"IDLERS", idlers}};
  Input clk = Clock(), reset = In("reset"), start = In("start"), unit = In("unit", kUnits), swept = In("swept");
  Input idle = In("idle", idlers);
  Output done = Out("done"), sweep = Out("sweep"),
         starts = Out("starts", {{"table"}, {"tally"}, {"lists"}, {"constants"}});
  Resources cost = Logic(10, kUnits + 2);
};

struct HeldItem : ArrayModule {
  Kind kind = "held_item";
  Settings parameters{{"WIDTH", sizes.constant_bits}, {"STRIDE", beat.bits}};
  Input clk = Clock();
  Output value = Out("value", sizes.constant_bits);
  StreamIn item = Takes("item", Items(beat.bits));
  Resources cost = Registers(sizes.constant_bits);
};

struct VertexTable : ArrayModule {
  // Its windows are whole beats.
  static uint32_t Depth(uint32_t chip_vertices, target::Beat beat) {
    return chip_vertices / beat.Words() * beat.Words();
  }

  uint32_t depth = Depth(w.schedule.chip_vertices, beat);
  int latency = Latency(KernelRole::kScatter);
  Kind kind = "vertex_table";
  Settings parameters{{"STRIDE", w.word_bits},
                      {"ENTRY_BITS", sizes.entry_bits},
                      {"COMBINE_BITS", BusWidth(sizes.scattered.Fields(ReductionSlots::Form::kWide))},
                      {"LATENCY", latency},
                      {"DEPTH", depth},
                      Ultra(w.design.rams.accumulators),
                      w.beat_bits};
  Input clk = Clock(), reset = In("reset"), start = In("start"), reduces = In("reduces"), column = In("column", 64);
  Input column_beats = In("column_beats", 32), items = In("items", 64), item_beats = In("item_beats", 32);
  Input item_count = In("item_count", 32), has_room = In("has_room"), settled = In("settled", 3);
  Output idle = Out("idle"), read = Out("read"), write = Out("write"), address = Out("address", 64);
  Output beats = Out("beats", 32), count = Out("count", 32);
  StreamIn in = Takes("in", Items(w.word_bits));
  StreamOut out = Gives("out", Items(w.word_bits, Shape::kNeverStalls));
  Resources cost = Ram({sizes.entry_bits, depth}, w.design.rams.accumulators) + Kernel(KernelRole::kScatter) +
                   2 * SkidBuffer(w.word_bits + 26) + Delay(w.word_bits, 3) +
                   Logic(480 + 2 * sizes.entry_bits, 340 + 2 * sizes.entry_bits + (latency + 4) * w.slot_bits);
};

struct TallyModule : ArrayModule {
  const Size key_bits{"KEY_BITS", sizes.key_bits};
  // A quarter full at most, so that few keys meet another in their slot.
  const uint32_t slots = std::clamp(std::bit_floor(w.schedule.chip_vertices) / 4, 64U, 8192U);
  const Size limit{"LIMIT", static_cast<int>(slots / 4)};
  const int width = key_bits + (sizes.is_tally_flagged ? 1 : 0), weight_bits = Log2(group) + 1;
  const ir::Payload pieces{"piece", {{"keys", key_bits, group}, {"mask", 1, group}, {"last"}, {"closes"}}};
  const ir::Payload terms{"term", {{"present"}, {"key", key_bits}, {"weight", weight_bits}, {"last"}, {"closes"}}};
};

struct TallySource : TallyModule {
  Kind kind = "tally_source";
  Settings parameters{group, key_bits, {"FLAGGED", width - key_bits}, stride, limit};
  Input clk = Clock(), reset = In("reset"), start = In("start"), edges = In("edges", 32), judged = In("judged");
  Input dropped = In("dropped");
  StreamIn offset = Takes("offset", Items(32)), groups = Takes("group", Items(group* stride));
  StreamIn again = Takes("again", Groups(width));
  StreamOut out = Gives("out", pieces), range = Gives("range", Ranges());
  Resources cost = Logic(480 + 1.5 * group * key_bits, 560 + 2 * key_bits);
};

struct TallyMerge : TallyModule {
  int piece_bits = group * (group / 2 + key_bits);
  Kind kind = "tally_merge";
  Settings parameters{group, key_bits};
  Input clk = Clock(), reset = In("reset");
  StreamIn in = Takes("in", pieces);
  StreamOut out = Gives("out", terms);
  Resources cost = Logic(group * group * (0.2 * key_bits + 1), piece_bits) + SkidBuffer(piece_bits) +
                   Multiplexer(key_bits + group, group) + SkidBuffer(key_bits + group);
};

struct TallyTable : TallyModule {
  Kind kind = "tally_table";
  Settings parameters{key_bits, {"WEIGHT_BITS", weight_bits}, {"SLOTS", slots}, limit, {"STRIDE", w.word_bits}};
  Input clk = Clock(), reset = In("reset"), start = In("start"), has_room = In("has_room");
  Output working = Out("working"), judged = Out("judged"), dropped = Out("dropped");
  StreamIn in = Takes("in", terms);
  StreamOut out = Gives("out", Items(w.word_bits, Shape::kNeverStalls));
  Resources cost = Ram({key_bits + 64, slots}, target::RamKind::kBlock) + Logic(320 + 5 * key_bits, 300 + 6 * key_bits);
};

struct ListModule : ArrayModule {
  int ListedBits(size_t first, size_t count) const {
    const ir::Bus fields = w.plan.BusOf(w.plan.record.fields);
    return Width(RecordOf({fields.begin() + std::ptrdiff_t(first), fields.begin() + std::ptrdiff_t(first + count)}));
  }

  std::vector<ListFetch::Part> ListParts() const {
    std::vector<ListFetch::Part> parts{{32, 0, id_bits}};
    if (width > id_bits) parts.push_back({stride, ListedBits(0, w.plan.record.first_listed), width - id_bits});
    return parts;
  }

  const Size id_bits{"ID_BITS", w.slot_bits};
  const Size width{"WIDTH", id_bits + ListedBits(w.plan.record.first_listed, w.plan.record.listed)};
  const ir::RecordField vertex{"vertex", id_bits}, neighbor{"neighbor", id_bits}, record{"record", stride};
  const ir::Payload edges{"edge", {vertex, neighbor, {"wanted"}, record, {"first", 32}, {"end", 32}}};
  const ir::Payload pairs{"pair", {vertex, neighbor, {"wanted"}, record}};
  const ir::Payload compared{"compared",
                             {vertex,
                              neighbor,
                              record,
                              {"near", width, group},
                              {"far", width, group},
                              {"hits", 1, group},
                              {"places", Log2(group), group},
                              {"last"}}};
};

struct PairSource : ListModule {
  Kind kind = "pair_source";
  Settings parameters{id_bits, stride};
  Input clk = Clock(), reset = In("reset"), start = In("start"), compares = In("compares");
  StreamIn offset = Takes("offset", Items(32)), neighbors = Takes("neighbor", Items(32)),
           records = Takes("record", Items(stride));
  StreamOut out = Gives("out", edges), bounds = Gives("bounds", Ranges());
  Resources cost = Logic(150, 100 + 2 * id_bits);
};

struct PairRanges : ListModule {
  Kind kind = "pair_ranges";
  Settings parameters{group, id_bits, stride};
  Input clk = Clock(), reset = In("reset");
  StreamIn in = Takes("in", edges), bounds = Takes("bounds", Groups(32));
  StreamOut out = Gives("out", pairs), lists = Gives("list", Ranges(), 2);
  Resources cost = Multiplexer(64, group) + SkidBuffer(Width(edges.fields) + 64) + Logic(20, 32);
};

struct ListIntersect : ListModule {
  Kind kind = "list_intersect";
  Settings parameters{group, id_bits, width, stride};
  Input clk = Clock(), reset = In("reset");
  StreamIn in = Takes("in", pairs), lists = Takes("list", Groups(width), 2);
  StreamOut out = Gives("out", compared);
  Resources cost = 2 * SkidBuffer(group * (width + 1)) + Logic(group * (group + 2) * (0.4 * id_bits + 1), 2 * id_bits);
};

struct CommonReduce : ListModule {
  using enum KernelRole;
  int held_bits = BusWidth(w.kernels.common->kernel.inputs[0].fields);
  int term_bits = BusWidth(w.kernels.common->kernel.outputs[0].fields);
  int latency = Latency(kCommon) + (Log2(Latency(kCommonTotal)) + 1) * Latency(kCommonTotal);
  Kind kind = "common_reduce";
  Settings parameters{group,
                      id_bits,
                      width,
                      stride,
                      record_bits,
                      {"TERM_BITS", term_bits},
                      {"HELD_BITS", held_bits},
                      {"LATENCY", Latency(kCommon)},
                      {"COMBINE_LATENCY", Latency(kCommonTotal)},
                      {"IDENTITY", 0, sizes.common.Identity(ReductionSlots::Form::kWide)}};
  Input clk = Clock(), reset = In("reset"), start = In("start"), count = In("pairs", 32), held = In("held", held_bits);
  Input has_room = In("has_room");
  StreamIn in = Takes("in", compared);
  StreamOut out = Gives("out", Items(stride, Shape::kNeverStalls));
  Resources cost = Kernel(kCommon) + RunningReduction(term_bits, Latency(kCommonTotal), Kernel(kCommonTotal)) +
                   Multiplexer(2 * width, group) + Delay(stride, latency) +
                   Logic(120, Width(compared.fields) + 2 * stride + 100);
};

}  // namespace edgemill::rtlgen
