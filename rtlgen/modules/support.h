// What stands beside the 17 modules of the pipeline.
#pragma once

#include "rtlgen/modules/pipeline_shape.h"

namespace edgemill::rtlgen {

struct VertexStore : PipelineModule {
  uint32_t rows = CeilDivide(w.schedule.chip_vertices, w.schedule.vertex_lanes);
  Kind kind = "vertex_store";
  Settings parameters{w.vertices, w.slot_bits, w.state_bits, {"ROWS", rows}, Ultra(w.design.rams.states)};
  Input clk = Clock(), reset = In("reset");
  StreamIn in = Takes("in", w.slots), write = Takes("write", w.state_writes);
  StreamOut out = Gives("out", w.stored);
  Resources cost = w.vertices * (Ram({w.state_bits, rows}, w.design.rams.states) + Delay(32, 2));
};

struct ResultWriter : PipelineModule {
  // Rows that arrive only when later ones follow: one in each stage of module 16, and those that module 6's window
  // spans. There must be room for them beside a burst, or neither would ever move.
  uint32_t carried_rows;

  Resources RowBuffer(int lane_bits) const {
    const int row = w.vertices * lane_bits;
    const int group = row * beat.Holds(row);
    return BurstCounter() + Fifo(group, depth) + Multiplexer(beat.bits, beat.Spanned(row)) +
           Logic(row + 100, 2 * row + group + 70);
  }

  // Longer than a read, since each one turns the memory's bus around.
  uint32_t burst = std::min(32U, w.schedule.update_buffer / 2);
  uint32_t depth = std::max(w.schedule.update_buffer, std::bit_ceil(burst + carried_rows + 3));
  Kind kind = "result_writer";
  Settings parameters{w.vertices, w.word_bits, w.state_stride, {"BURST", burst}, {"DEPTH", depth}, w.beat_bits};
  Input clk = Clock(), clear = In("clear"), start = In("start"), addresses = In("addresses", 2 * 64);
  Input beats = In("beats", 2 * 32);
  Output row_limits = Out("row_limits", 64), idle = Out("idle");
  StreamIn in = Takes("in", w.rows);
  StreamOut bursts = Gives("burst", w.request, 2), data = Gives("beat", w.beat, 2);
  Resources cost = RowBuffer(w.word_bits) + RowBuffer(w.state_stride);
};

struct SharedWritePort : PipelineModule {
  int streams;
  Kind kind = "write_port";
  Settings parameters{{"STREAMS", streams}, {"MASTERS", 1}, {"ROUTES", 0}, w.beat_bits};
  Input clk = Clock(), reset = In("reset"), bus_reset = In("bus_reset"), axi = MemoryPin(kAxiWrite, "m_axi", {0});
  Output clear = Out("clear"), idle = Out("idle"), error = Out("error"), sent = Out("sent");
  StreamIn bursts = Takes("burst", w.request, streams), data = Takes("beat", w.beat, streams);
  Resources cost = WritePort(streams);
};

struct CacheFiller : PipelineModule {
  Kind kind = "cache_filler";
  Settings parameters{w.vertices, w.slot_bits, w.value_bits, w.word_bits, w.burst, w.beat_bits};
  Input clk = Clock(), reset = In("reset");
  Input partitioned = In("partitioned"), start = In("start"), address = In("address", 64), beats = In("beats", 32);
  Input rows = In("rows", 32);
  Output idle = Out("idle");
  StreamIn in = Takes("in", w.cache_writes), values = Takes("beat", w.beat);
  StreamOut out = Gives("out", w.cache_writes), request = Gives("request", w.request);
  int write_bits = Width(w.cache_writes.fields);
  Resources cost = BurstCounter() + Unpacker(w.vertices * w.word_bits) + Logic(write_bits + 30, write_bits + 34);
};

// Cuts beats into records, each of which starts a beat.
struct RecordUnpacker : PipelineModule {
  ir::Payload record;
  Kind kind = "unpacker";
  Settings parameters{{"WIDTH", Width(record.fields)}, {"PACKED", 0}, w.beat_bits};
  Input clk = Clock(), reset = In("reset"), discard = In("discard");
  StreamIn beats = Takes("beat", w.beat);
  StreamOut item = Gives("item", record, 1, /*packed=*/true);
  Resources cost = Unpacker(Width(record.fields), false);
};

struct BlockSequencer : PipelineModule {
  struct Range {
    Output address, beats;
  };

  int idlers;

  Range RangeOut(const std::string& name) { return {Out(name + "_address", 64), Out(name + "_beats", 32)}; }

  Kind kind = "block_sequencer";
  Settings parameters{w.vertices,  w.reads_vertex,     w.burst,
                      w.beat_bits, {"IDLERS", idlers}, {"DESCRIPTOR_BEATS", beat.Spanned(Width(w.block.fields))}};
  Input clk = Clock(), reset = In("reset"), start = In("start"), resume = In("resume");
  Output done = Out("done"), more_blocks = Out("more_blocks");
  // The graph.
  Input partitioned = In("partitioned"), graph_rows = In("graph_rows", 32), column_beats = In("column_beats", 32);
  Input states = In("states", 64), carries = In("carries", 64), values = In("values", 2 * 64);
  // The sweep.
  Input half = In("half"), is_first = In("is_first"), loads = In("loads"), saves = In("saves");
  Input reads_edges = In("reads_edges"), reads_weights = In("reads_weights"), writes_cache = In("writes_cache");
  Input repeats = In("repeats");
  Input column = In("column", 64), offsets = In("offsets", 64), neighbors = In("neighbors", 64);
  Input neighbor_beats = In("neighbor_beats", 32), weights = In("weights", 64), weight_beats = In("weight_beats", 32);
  Input blocks = In("blocks", 64), block_count = In("block_count", 32);
  // The block.
  Output sweep = Out("sweep"), fetch = Out("fetch"), fill = Out("fill"), flush = Out("flush");
  Output first_row = Out("first_row", 32), rows = Out("rows", 32), fill_rows = Out("fill_rows", 32);
  Output reads = Out("reads", ir::kVertexStreams), has_carry = Out("has_carry"), is_final = Out("is_final");
  Output read_half = Out("read_half");
  Range offset_read = RangeOut("offset_read"), word_read = RangeOut("word_read"), state_read = RangeOut("state_read");
  Range neighbor_read = RangeOut("neighbor_read"), weight_read = RangeOut("weight_read");
  Range fill_read = RangeOut("fill_read"), word_write = RangeOut("word_write"), state_write = RangeOut("state_write");
  // How it is getting on.
  Input drained = In("drained"), updated = In("updated"), idle = In("idle", idlers), memory_idle = In("memory_idle");
  StreamIn block = Takes("block", w.block);
  StreamOut request = Gives("request", w.request);
  Resources cost = BurstCounter() + Logic(680, 1080);
};

}  // namespace edgemill::rtlgen
