// Modules 9 to 13, which read the neighbours' values and prepare each step for the arithmetic.
#pragma once

#include "rtlgen/modules/pipeline_shape.h"

namespace edgemill::rtlgen {

struct NeighborRequest : PipelineModule {
  Kind kind = ir::Module::kNeighborRequest;
  Settings parameters{w.lanes, w.slot_bits};
  Input reads_neighbors = In("reads_neighbors");
  StreamIn in = Takes("in", w.lookup);
  StreamOut order = Gives("order", w.order), out = Gives("out", w.bank_requests);
  Resources cost = Logic(w.lanes);
};

struct BankScheduler : PipelineModule {
  Kind kind = ir::Module::kBankScheduler;
  Settings parameters{w.lanes, w.slot_bits, w.bank_bits, {"DEPTH", w.schedule.neighbor_buffer}};
  Input clk = Clock(), reset = In("reset");
  StreamIn in = Takes("in", w.bank_requests);
  StreamOut out = Gives("out", w.bank_reads);
  Resources cost = w.lanes * (Fifo(w.slot_bits, w.schedule.neighbor_buffer) + Registers(w.slot_bits + 2)) +
                   w.lanes * (w.lanes - 1) / 2.0 * Logic(0.7 * w.slot_bits + 2);
};

struct VertexCache : PipelineModule {
  uint32_t rows = CeilDivide(w.schedule.chip_vertices, w.schedule.banks);
  Kind kind = ir::Module::kVertexCache;
  Settings parameters{
      w.lanes, w.slot_bits, w.bank_bits, {"ROWS", rows}, w.value_bits, w.vertices, Ultra(w.design.rams.values)};
  Input clk = Clock(), reset = In("reset");
  Input read_half = In("read_half");
  StreamIn in = Takes("in", w.bank_reads), write = Takes("write", w.cache_writes);
  StreamOut out = Gives("out", w.answers);
  int row_bits = w.slot_bits - w.bank_bits;
  Resources bank = Ram({w.value_bits, 2 * rows}, w.design.rams.values) + SelectTree(row_bits, w.lanes) +
                   Logic(1.5 * w.lanes + 3, row_bits + 1);
  Resources cost = w.schedule.banks * bank + w.lanes * (SelectTree(w.value_bits, w.schedule.banks) +
                                                        Registers(w.value_bits + 3 * w.bank_bits + 4));
};

struct NeighborReorder : PipelineModule {
  Kind kind = ir::Module::kNeighborReorder;
  Settings parameters{w.lanes, w.value_bits, {"DEPTH", w.schedule.neighbor_buffer}};
  Input clk = Clock(), reset = In("reset");
  StreamIn order = Takes("order", w.order), in = Takes("in", w.answers);
  StreamOut out = Gives("out", w.values);
  Resources cost = w.lanes * (Fifo(w.value_bits, w.schedule.neighbor_buffer) + Logic(2));
};

struct OffsetPreprocess : PipelineModule {
  Kind kind = ir::Module::kOffsetPreprocess;
  Settings parameters{w.vertices, w.lanes, w.vertex_bits, w.edge_bits};
  StreamIn in = Takes("in", w.recorded_context);
  StreamOut out = Gives("out", w.prepared);
  Resources cost = Logic(w.vertices * (w.lanes + 8));
};

}  // namespace edgemill::rtlgen
