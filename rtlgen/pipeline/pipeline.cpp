#include "rtlgen/pipeline/pipeline.h"

namespace edgemill::rtlgen {

std::vector<MemoryReader> Pipeline::Readers() const {
  std::vector<MemoryReader> readers{{offset_request.request, offset_receive.beats, offset_receive.queues},
                                    {edge_scheduler.request, edge_join.beats, edge_join.Queues()},
                                    {cache_filler.request, cache_filler.values, {{64}}},
                                    {block_sequencer.request, block_unpacker.beats, {{16}}}};
  std::ranges::copy(units.Readers(), std::back_inserter(readers));
  return readers;
}

void LinkStreams(const Pipeline& p) {
  constexpr uint32_t kSkid = 2;
  ir::Dataflow& design = p.site.design;
  const ir::Schedule& schedule = design.schedule;
  const auto link = [&](StreamOut from, StreamIn to, uint32_t depth = 0) { LinkPorts(design, from, to, depth); };

  LinkReaders(design, p.memory_controller);
  link(p.block_unpacker.item, p.block_sequencer.block);
  link(p.vertex_source.out, p.vertex_store.in, kSkid);
  link(p.vertex_store.out, p.offset_request.in, kSkid);
  link(p.offset_request.out, p.offset_receive.in);
  link(p.offset_receive.out, p.offset_match.in, kSkid);
  link(p.offset_match.out, p.edge_scheduler.in);
  link(p.edge_scheduler.out, p.edge_tagger.in, kSkid);
  link(p.edge_tagger.out, p.edge_join.in, kSkid);
  link(p.edge_join.lookup, p.neighbor_request.in);
  const std::optional<RecordPath>& records = p.units.records;
  link(p.edge_join.context, records ? records->join.in : p.offset_preprocess.in, schedule.neighbor_buffer);
  if (records) link(records->join.out, p.offset_preprocess.in);
  link(p.neighbor_request.order, p.neighbor_reorder.order, schedule.neighbor_buffer);
  link(p.neighbor_request.out, p.bank_scheduler.in);
  link(p.bank_scheduler.out, p.vertex_cache.in);
  link(p.vertex_cache.out, p.neighbor_reorder.in);
  link(p.neighbor_reorder.out, p.edge_process.values, schedule.process_buffer);
  link(p.offset_preprocess.out, p.edge_process.context, kSkid);
  if (records) link(p.edge_process.out, records->split.in);
  link(records ? records->split.out : p.edge_process.out, p.parallel_accumulator.in);
  link(p.parallel_accumulator.out, p.carry_accumulator.in);
  link(p.carry_accumulator.out, p.vertex_update.in);
  link(p.vertex_update.state, p.vertex_store.write);
  link(p.vertex_update.rows, p.result_writer.in);
  link(p.vertex_update.value, p.cache_filler.in);
  link(p.cache_filler.out, p.vertex_cache.write);

  p.units.LinkStreams(design);
  const auto link_writer = [&](const auto& writer) {
    link(writer.bursts, p.write_port.bursts);
    link(writer.data, p.write_port.data);
  };
  // It writes both words and states.
  link_writer(p.result_writer);
  link_writer(p.result_writer);
  for (const ItemWriter* writer : p.units.Writers()) link_writer(*writer);
}

}  // namespace edgemill::rtlgen
