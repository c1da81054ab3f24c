// Modules 1 to 8, which bring vertices and their edges from memory.
#pragma once

#include "rtlgen/modules/memory.h"
#include "rtlgen/modules/pipeline_shape.h"

namespace edgemill::rtlgen {

struct VertexSource : PipelineModule {
  Kind kind = ir::Module::kVertexSource;
  Settings parameters{w.vertices};
  Input clk = Clock(), reset = In("reset");
  Input start = In("start"), first_row = In("first_row", 32), rows = In("rows", 32);
  Input row_limits = In("row_limits", 64);
  StreamOut out = Gives("out", w.slots);
  Resources cost = Logic(95, 65);
};

struct OffsetRequest : PipelineModule {
  Kind kind = ir::Module::kOffsetRequest;
  Settings parameters{w.vertices, w.state_bits, w.burst, w.beat_bits};
  Input clk = Clock(), reset = In("reset");
  Input fetch = In("fetch"), flush = In("flush"), addresses = In("addresses", 64 * ir::kVertexStreams);
  Input beats = In("beats", 32 * ir::kVertexStreams);
  StreamIn in = Takes("in", w.stored);
  StreamOut out = Gives("out", w.stored), request = Gives("request", w.request, ir::kVertexStreams);
  Resources cost = ir::kVertexStreams * BurstCounter();
};

struct OffsetReceive : PipelineModule {
  Kind kind = ir::Module::kOffsetReceive;
  Settings parameters{w.vertices, w.state_bits, w.word_bits, w.beat_bits};
  Input clk = Clock(), reset = In("reset");
  Input fetch = In("fetch"), reads = In("reads", ir::kVertexStreams), partitioned = In("partitioned");
  StreamIn in = Takes("in", w.stored), beats = Takes("beat", w.beat, ir::kVertexStreams);
  StreamOut out = Gives("out", w.offsets);
  std::vector<MemoryReader::Queue> queues{
      {w.schedule.offset_buffer, UnpackedBits(w.vertices, 32, w.offset_bits)},
      {w.schedule.offset_buffer, UnpackedBits(w.vertices, w.word_bits, w.word_bits)},
      {w.schedule.offset_buffer, UnpackedBits(w.vertices, w.state_stride, w.state_bits)}};
  Resources cost = Unpacker(32 * w.vertices) + Unpacker(w.word_bits * w.vertices) +
                   Unpacker(w.state_stride * w.vertices) + Logic(w.vertices * (32 + w.state_bits) + 32, 32);
};

struct OffsetMatch : PipelineModule {
  Kind kind = ir::Module::kOffsetMatch;
  Settings parameters{w.vertices, w.vertex_bits, w.offset_bits};
  StreamIn in = Takes("in", w.offsets);
  StreamOut out = Gives("out", w.ranges);
  Resources cost = Logic(0);
};

struct EdgeScheduler : PipelineModule {
  Kind kind = ir::Module::kEdgeScheduler;
  Settings parameters{w.vertices,
                      w.lanes,
                      w.vertex_bits,
                      w.offset_bits,
                      {"STREAMS", w.edge_streams},
                      w.burst,
                      w.beat_bits,
                      {"QUEUE_DEPTH", w.schedule.vertex_buffer}};
  Input clk = Clock(), reset = In("reset");
  Input start = In("start"), fetch = In("fetch"), flush = In("flush");
  Input addresses = In("addresses", 64 * w.edge_streams), beats = In("beats", 32 * w.edge_streams);
  StreamIn in = Takes("in", w.ranges);
  StreamOut out = Gives("out", w.step), request = Gives("request", w.request, w.edge_streams);
  int range = 2 * w.offset_bits;
  Resources cost = w.edge_streams * (BurstCounter() + Logic(110)) + Logic(range, range) +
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
    const MemoryReader::Queue ids{w.schedule.edge_buffer, UnpackedBits(w.lanes, w.id_bits, w.slot_bits)};
    if (!w.weighted) return {ids};
    return {ids, {ids.depth, UnpackedBits(w.lanes, w.weight_bits, w.weight_bits)}};
  }

  Kind kind = ir::Module::kEdgeJoin;
  Settings parameters{w.vertices, w.lanes, w.vertex_bits, w.id_bits, w.slot_bits, w.weight_bits, w.beat_bits};
  Input clk = Clock(), reset = In("reset");
  Input fetch = In("fetch"), reads_weights = In("reads_weights");
  Output drained = Out("drained");
  StreamIn in = Takes("in", w.tagged_step), beats = Takes("beat", w.beat, w.edge_streams);
  StreamOut lookup = Gives("lookup", w.lookup), context = Gives("context", w.context);
  Resources cost = Unpacker(w.lanes * w.id_bits) + w.weighted * Unpacker(w.lanes * w.weight_bits) +
                   Registers(Width(w.lookup.fields) + Width(w.context.fields));
};

}  // namespace edgemill::rtlgen
