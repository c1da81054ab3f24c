// The modules through which edges' records and the units reach memory.
#pragma once

#include "rtlgen/modules/memory.h"
#include "rtlgen/modules/pipeline_shape.h"

namespace edgemill::rtlgen {

struct ArrayModule : PipelineModule {
  // So that the arguments of an Add go to the members of the module that derives from this.
  ArrayModule(const PipelineModule& base) : PipelineModule(base) {}

  const Size stride{"STRIDE", w.design.host.record_bits};
  const Size record_bits{"RECORD_BITS", w.plan.record.bits};
  const Size group{"LANES", beat.Words()};
  const ErrandSizes& sizes = w.kernels.accumulators.errands;

  static ir::Payload Items(int bits, bool stalls = true) { return {"item", {{"data", bits}}, stalls}; }
  static ir::Payload Ranges() { return {"range", {{"first", 32}, {"end", 32}}}; }
  ir::Payload Groups(int entry_bits) const {
    return {"group", {{"entries", entry_bits, group}, {"mask", 1, group}, {"last"}}};
  }
};

struct ItemReader : ArrayModule {
  int width;
  int entries = 1;

  MemoryReader Reader() const { return {request, beats, {{width < beat.bits ? 32U : 128U}}}; }

  Kind kind = "item_reader";
  Settings parameters{{"WIDTH", width}, {"ENTRIES", entries}, w.burst, w.beat_bits};
  Input clk = Clock(), reset = In("reset"), start = In("start"), address = In("address", 64), count = In("count", 32);
  Output idle = Out("idle");
  StreamIn beats = Takes("beat", w.beat);
  StreamOut item = Gives("item", Items(width)), request = Gives("request", w.request);
  Resources cost = BurstCounter() + Unpacker(width) + SkidBuffer(width) + Logic(110, 100);
};

struct ItemWriter : ArrayModule {
  int width;
  int in_flight;
  uint32_t depth = std::max(512U, std::bit_ceil(2U * in_flight));
  Kind kind = "item_writer";
  Settings parameters{{"WIDTH", width}, {"IN_FLIGHT", in_flight}, {"DEPTH", depth}, w.beat_bits};
  Input clk = Clock(), clear = In("clear"), start = In("start"), address = In("address", 64), beats = In("beats", 32);
  Input count = In("count", 32), end = In("end");
  Output idle = Out("idle"), has_room = Out("has_room");
  StreamIn item = Takes("item", Items(width, Shape::kNeverStalls));
  StreamOut bursts = Gives("burst", w.request), data = Gives("beat", w.beat);
  Resources cost =
      BurstCounter() + Fifo(std::max(width, beat.bits), depth) + Gearbox(width, beat.bits) + Logic(220, width + 140);
};

struct ListFetch : ArrayModule {
  // The bits that are used of an array's entries.
  struct Part {
    int stride, first, bits;
  };

  std::vector<Part> parts;

  ir::Setting Packed(const char* name, int Part::*member) const {
    ir::Setting setting{name};
    for (const Part& part : parts) setting.packed.push_back({16, static_cast<ir::Bits>(part.*member)});
    return setting;
  }
  MemoryReader Reader() const { return {request, beats, std::vector<MemoryReader::Queue>(parts.size(), {128})}; }

  int streams = static_cast<int>(parts.size()), width = parts[0].bits + (streams > 1 ? parts[1].bits : 0);
  Kind kind = "list_fetch";
  Settings parameters{{"STREAMS", streams},
                      Packed("STRIDES", &Part::stride),
                      Packed("LSBS", &Part::first),
                      Packed("WIDTHS", &Part::bits),
                      {"WIDTH", width},
                      w.burst,
                      w.beat_bits};
  Input clk = Clock(), reset = In("reset"), addresses = In("addresses", 64 * streams);
  StreamIn range = Takes("range", Ranges()), beats = Takes("beat", w.beat, streams);
  StreamOut out = Gives("out", Groups(width)), request = Gives("request", w.request, streams);
  Resources cost = streams * (BurstCounter() + Logic(100)) + Fifo(64, 64) + Logic(380, 330 + group * width);
};

struct RecordJoin : ArrayModule {
  Kind kind = "record_join";
  Settings parameters{w.vertices,  w.lanes, w.vertex_bits, {"WEIGHT_BITS", std::max<int>(1, w.weight_bits)},
                      record_bits, stride,  w.beat_bits};
  Input clk = Clock(), reset = In("reset"), start = In("start"), reads = In("reads"), writes = In("writes");
  Input records = In("records", 64), neighbors = In("neighbors", 64), block_neighbors = In("block_neighbors", 64);
  Input block_beats = In("block_beats", 32), has_room = In("has_room");
  Output read = Out("read"), write = Out("write"), address = Out("address", 64), beats = Out("beats", 32),
         lines = Out("lines", 32);
  StreamIn line = Takes("line", Items(w.lanes* stride)), in = Takes("in", w.context);
  StreamOut out = Gives("out", w.recorded_context);
  Resources cost = Logic(140 + w.lanes * (2 * w.vertices + record_bits / 2.0), 200);
};

struct RecordSplit : ArrayModule {
  int in_flight = Latency(KernelRole::kProcess) + 8;
  Kind kind = "record_split";
  Settings parameters{w.vertices, w.lanes, w.vertex_bits, w.term_bits, record_bits, stride};
  Input clk = Clock(), reset = In("reset"), writes = In("writes");
  Output end = Out("end");
  StreamIn in = Takes("in", w.results);
  StreamOut out = Gives("out", w.terms), line = Gives("line", Items(w.lanes* stride, Shape::kNeverStalls));
  Resources cost = Logic(10 + 2 * w.lanes, w.lanes* record_bits);
};

}  // namespace edgemill::rtlgen
