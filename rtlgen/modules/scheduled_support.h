// What starts a scheduled engine's sweeps and feeds its streams.
#pragma once

#include "rtlgen/modules/memory.h"
#include "rtlgen/modules/scheduled_shape.h"

namespace edgemill::rtlgen {

struct SweepSequencer : ScheduledModule {
  // The line sequencer and the column writer, and with frontiers what tells that its ranges.
  int workers = w.plan.frontier ? 4 : 2;
  int readers = static_cast<int>(w.masters.count) + 1;
  ir::Record streams{{"words"}, {"variables"}, {"constants"}};
  Kind kind = "sweep_sequencer";
  Settings parameters{{"WORKERS", workers}, {"READERS", readers}};
  Input clk = Clock(), reset = In("reset"), start = In("start");
  Output done = Out("done"), memory_idle = Out("memory_idle"), read_error = Out("read_error");
  Input partitioned = In("partitioned"), values = In("values", 2 * 64);
  Input is_first = In("is_first"), half = In("half"), loads = In("loads"), saves = In("saves"),
        column = In("column", 64);
  Input writes_cache = In("writes_cache"), reads_state = In("reads_state", 2), writes_state = In("writes_state", 2);
  Input edge_list = In("edge_list", 3), tiles = In("tiles", ir::kTileBits), in_place = In("in_place"),
        follows = In("follows");
  Output sweep = Out("sweep"), follow = Out("follow"), clear = Out("clear"), fetch_edges = Out("fetch_edges"),
         fetch_runs = Out("fetch_runs");
  Output reads = Out("reads", streams), fetch = Out("fetch", streams);
  Output writes = Out("writes", streams), store = Out("store", streams);
  Output word_address = Out("word_address", 64), source_address = Out("source_address", 64);
  Input finished = In("finished", 2), idle = In("idle", workers), reads_idle = In("reads_idle", readers),
        read_errors = In("read_errors", readers);
  Resources cost = Logic(160, 150);
};

struct StreamReader : ScheduledModule {
  enum class Range : uint8_t { kOnce, kRepeats };

  ir::Payload record;
  int stride;
  Range range;
  uint32_t queue_depth;

  MemoryReader Reader() const { return {request, beats_in, {{queue_depth}}}; }

  int width = Width(record.fields);
  Kind kind = "stream_reader";
  Settings parameters{
      {"WIDTH", width}, {"STRIDE", stride}, {"REPEATS", range == Range::kRepeats}, w.burst, w.beat_bits};
  Input clk = Clock(), clear = In("clear"), start = In("start"), address = In("address", 64), beats = In("beats", 32);
  Output busy = Out("busy");
  StreamOut item = Gives("item", record, 1, /*packed=*/true), request = Gives("request", w.request);
  StreamIn beats_in = Takes("beat", w.beat);
  Resources cost =
      BurstCounter() + Gearbox(beat.bits, stride) + SkidBuffer(width) + Registers(range == Range::kRepeats ? 90 : 0);
};

}  // namespace edgemill::rtlgen
