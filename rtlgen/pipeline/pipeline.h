#pragma once

#include "rtlgen/modules/arithmetic.h"
#include "rtlgen/modules/fetch.h"
#include "rtlgen/modules/lookup.h"
#include "rtlgen/modules/support.h"
#include "rtlgen/pipeline/side_units.h"
#include "rtlgen/wiring/assembly.h"

namespace edgemill::rtlgen {

// The 17 modules in their order, and what stands beside them. All lie on one die, and use one memory channel.
struct Pipeline {
  SiteIn<PipelineShape> site;

  VertexSource vertex_source = site.Add<VertexSource>();
  VertexStore vertex_store = site.Add<VertexStore>();
  OffsetRequest offset_request = site.Add<OffsetRequest>();
  OffsetReceive offset_receive = site.Add<OffsetReceive>();
  OffsetMatch offset_match = site.Add<OffsetMatch>();
  EdgeScheduler edge_scheduler = site.Add<EdgeScheduler>();
  EdgeTagger edge_tagger = site.Add<EdgeTagger>();
  EdgeJoin edge_join = site.Add<EdgeJoin>();
  NeighborRequest neighbor_request = site.Add<NeighborRequest>();
  BankScheduler bank_scheduler = site.Add<BankScheduler>();
  VertexCache vertex_cache = site.Add<VertexCache>();
  NeighborReorder neighbor_reorder = site.Add<NeighborReorder>();
  OffsetPreprocess offset_preprocess = site.Add<OffsetPreprocess>();
  EdgeProcess edge_process = site.Add<EdgeProcess>();
  ParallelAccumulator parallel_accumulator = site.Add<ParallelAccumulator>();
  CarryAccumulator carry_accumulator = site.Add<CarryAccumulator>();
  VertexUpdate vertex_update = site.Add<VertexUpdate>();
  ResultWriter result_writer = site.Add<ResultWriter>("", static_cast<uint32_t>(carry_accumulator.latency));
  CacheFiller cache_filler = site.Add<CacheFiller>();
  SideUnits units{site};
  SharedWritePort write_port = site.Add<SharedWritePort>("", static_cast<int>(2 + units.Writers().size()));
  BlockSequencer block_sequencer = site.Add<BlockSequencer>("", units.records ? 5 : 3);
  RecordUnpacker block_unpacker = site.Add<RecordUnpacker>("block_unpacker", site.shape.block);
  MemoryController memory_controller = site.Add<MemoryController>("", Readers());

  std::vector<MemoryReader> Readers() const;
};

void LinkStreams(const Pipeline& p);

// Adds the control port, and lays the control wires.
void WireControl(const Assembly& assembly, const Pipeline& pipeline);

}  // namespace edgemill::rtlgen
