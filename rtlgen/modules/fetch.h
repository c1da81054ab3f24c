// Modules 1 to 8, which bring vertices and their edges from memory.
#pragma once

#include "rtlgen/modules/memory.h"
#include "rtlgen/modules/pipeline_shape.h"

namespace edgemill::rtlgen {

struct VertexSource : PipelineModule {
  Kind kind = ir::Module::kVertexSource;
  Settings parameters{w.vertices, w.row_shift, FirstLane()};
  Input clk = Clock(), reset = In("reset");
  Input start = In("start"), listed = In("listed"), first_row = In("first_row", 32), rows = In("rows", 32);
  Input row_limits = In("row_limits", 64);
  StreamIn list = Takes("list", w.list);
  StreamOut out = Gives("out", w.slots);
  Resources cost = Logic(130, 65);
};

struct OffsetRequest : PipelineModule {
  Kind kind = ir::Module::kOffsetRequest;
  Settings parameters{w.vertices, w.state_bits, w.row_shift, w.burst, w.beat_bits};
  Input clk = Clock(), reset = In("reset");
  Input fetch = In("fetch"), flush = In("flush"), listed = In("listed"),
        addresses = In("addresses", 64 * ir::kVertexStreams);
  Input beats = In("beats", 32 * ir::kVertexStreams);
  StreamIn in = Takes("in", w.stored);
  StreamOut out = Gives("out", w.stored), request = Gives("request", w.request, ir::kVertexStreams);
  Resources cost = ir::kVertexStreams * BurstCounter() + Logic(100);
};

struct OffsetReceive : PipelineModule {
  Kind kind = ir::Module::kOffsetReceive;
  Settings parameters{w.vertices, w.state_bits, w.word_bits, w.beat_bits};
  Input clk = Clock(), reset = In("reset");
  Input fetch = In("fetch"), reads = In("reads", ir::kVertexStreams), listed = In("listed"),
        partitioned = In("partitioned");
  StreamIn in = Takes("in", w.stored), beats = Takes("beat", w.beat, ir::kVertexStreams);
  StreamOut out = Gives("out", w.offsets);
  std::vector<MemoryReader::Queue> queues{
      {w.schedule.offset_buffer, UnpackedBits(w.vertices, 32, w.lists != 0 ? 32 : w.offset_bits)},
      {w.schedule.offset_buffer, UnpackedBits(w.vertices, w.word_bits, w.word_bits)},
      {w.schedule.offset_buffer, UnpackedBits(w.vertices, w.state_stride, w.state_bits)}};
  Resources cost = Unpacker(32 * w.vertices) + Unpacker(w.word_bits * w.vertices) +
                   Unpacker(w.state_stride * w.vertices) + Logic(w.vertices * (32 + w.state_bits) + 32, 32);
};

struct OffsetMatch : PipelineModule {
  // It tests the one property, if any, whose settled vertices are skipped.
  ir::Bus::const_iterator Settled() const {
    const auto task = std::ranges::find_if(w.plan.tasks, [](const Task& t) { return t.savings.skips_settled; });
    if (task == w.plan.tasks.end()) return vertex.begin();
    const auto property = std::ranges::find(w.plan.stored, task->sweep.updates.front().property);
    return vertex.begin() + 1 + (property - w.plan.stored.begin());
  }

  const ir::Bus& vertex = w.kernels.update.kernel.inputs[1].fields;  // The slot, and then what is stored.
  ir::Type type = Settled()->type;
  int lowest_bit = Width(RecordOf({vertex.begin(), Settled()}));
  Kind kind = ir::Module::kOffsetMatch;
  Settings parameters{w.vertices,
                      w.lanes,
                      w.vertex_bits,
                      w.offset_bits,
                      w.lists,
                      {"SETTLED_LSB", lowest_bit},
                      {"SETTLED_BITS", type.bits},
                      {"UNSETTLED", 0, {{type.bits, Largest(type)}}}};
  Input clk = Clock(), reset = In("reset");
  Input start = In("start"), listed = In("listed"), settles = In("settles");
  StreamIn in = Takes("in", w.offsets);
  StreamOut out = Gives("out", w.ranges), lines = Gives("lines", w.lines);
  int offsets = 32 * (w.vertices + 1);
  Resources cost = w.lists * (Delay(w.row.Width() + 1, 4) + Logic(3.7 * offsets + 200, 4 * offsets + 220));
};

struct EdgeScheduler : PipelineModule {
  ir::Setting LineBeats() const {
    ir::Setting line_beats{"LINE_BEATS", 0, {{4, ir::Bits(beat.Spanned(w.lanes * w.id_bits))}}};
    if (w.weighted) line_beats.packed.push_back({4, ir::Bits(beat.Spanned(w.lanes * w.weight_bits))});
    return line_beats;
  }

  Kind kind = ir::Module::kEdgeScheduler;
  Settings parameters{w.vertices,
                      w.lanes,
                      w.vertex_bits,
                      w.offset_bits,
                      {"STREAMS", w.edge_streams},
                      w.burst,
                      w.beat_bits,
                      LineBeats(),
                      {"QUEUE_DEPTH", w.schedule.vertex_buffer}};
  Input clk = Clock(), reset = In("reset");
  Input start = In("start"), fetch = In("fetch"), flush = In("flush"), listed = In("listed");
  Input addresses = In("addresses", 64 * w.edge_streams), beats = In("beats", 32 * w.edge_streams);
  StreamIn in = Takes("in", w.ranges), lines = Takes("lines", w.lines);
  StreamOut out = Gives("out", w.step), request = Gives("request", w.request, w.edge_streams);
  int range = 2 * w.offset_bits;
  Resources cost = w.edge_streams * (BurstCounter() + Logic(190)) + Logic(range, range) +
                   w.vertices * (Fifo(1 + w.vertex_bits + range, w.schedule.vertex_buffer) + Logic(range));
};

struct EdgeTagger : PipelineModule {
  Kind kind = ir::Module::kEdgeTagger;
  Settings parameters{w.vertices, w.lanes, w.vertex_bits};
  Input clk = Clock();
  Output edges = Out("edges", 8);
  StreamIn in = Takes("in", w.step);
  StreamOut out = Gives("out", w.tagged_step);
  Resources cost = Logic(20 + 2 * w.vertices * w.lanes, 20 + w.lanes);
};

struct EdgeJoin : PipelineModule {
  std::vector<MemoryReader::Queue> Queues() const {
    const MemoryReader::Queue ids{w.schedule.edge_buffer, UnpackedBits(w.lanes, w.id_bits, w.slot_bits, packed)};
    if (!w.weighted) return {ids};
    return {ids, {ids.depth, UnpackedBits(w.lanes, w.weight_bits, w.weight_bits, packed)}};
  }

  bool packed = w.design.host.packs_lines;
  Kind kind = ir::Module::kEdgeJoin;
  Settings parameters{w.vertices,  w.lanes,       w.vertex_bits,      w.id_bits,
                      w.slot_bits, w.weight_bits, {"PACKED", packed}, w.beat_bits};
  Input clk = Clock(), reset = In("reset");
  Input fetch = In("fetch"), reads_weights = In("reads_weights");
  Output drained = Out("drained");
  StreamIn in = Takes("in", w.tagged_step), beats = Takes("beat", w.beat, w.edge_streams);
  StreamOut lookup = Gives("lookup", w.lookup), context = Gives("context", w.context);
  Resources cost = Unpacker(w.lanes * w.id_bits, packed) + w.weighted * Unpacker(w.lanes * w.weight_bits, packed) +
                   Registers(Width(w.lookup.fields) + Width(w.context.fields));
};

}  // namespace edgemill::rtlgen
