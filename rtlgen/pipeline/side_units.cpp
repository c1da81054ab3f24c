#include "rtlgen/pipeline/side_units.h"

#include "rtlgen/wiring/assembly.h"

namespace edgemill::rtlgen {

SideUnits::SideUnits(const PipelineSite& site) {
  const EngineProgram& plan = site.shape.plan;
  if (plan.record.bits != 0) records.emplace(RecordPath{site});
  if (plan.Has(Unit::kTable)) table.emplace(TableUnit{site});
  if (plan.Has(Unit::kTally)) tally.emplace(TallyUnit{site});
  if (plan.Has(Unit::kLists)) lists.emplace(ListUnit{site});
  if (plan.Has(Unit::kConstants)) constants.emplace(ConstantUnit{site});
}

std::vector<MemoryReader> SideUnits::Readers() const {
  std::vector<MemoryReader> readers;
  const auto add = [&](const auto&... modules) { (readers.push_back(modules.Reader()), ...); };
  if (records) add(records->reader);
  if (table) add(table->reader);
  if (tally) add(tally->offsets, tally->groups, tally->again);
  if (lists) add(lists->offsets, lists->neighbors, lists->records, lists->bounds, lists->near, lists->far);
  if (constants) readers.push_back({constants->reader.request, constants->reader.beats, {{16}}});
  return readers;
}

std::vector<const ItemWriter*> SideUnits::Writers() const {
  std::vector<const ItemWriter*> writers;
  if (records) writers.push_back(&records->writer);
  if (table) writers.push_back(&table->writer);
  if (tally) writers.push_back(&tally->writer);
  if (lists) writers.push_back(&lists->writer);
  return writers;
}

void SideUnits::LinkStreams(ir::Dataflow& design) const {
  constexpr uint32_t kSkid = 2, kWhileMemoryAnswers = 64;
  const auto link = [&](StreamOut from, StreamIn to, uint32_t depth = 0) { LinkPorts(design, from, to, depth); };
  if (records) {
    link(records->reader.item, records->join.line);
    link(records->split.line, records->writer.item);
  }
  if (table) {
    link(table->reader.item, table->table.in);
    link(table->table.out, table->writer.item);
  }
  if (tally) {
    link(tally->offsets.item, tally->source.offset);
    link(tally->groups.item, tally->source.groups);
    link(tally->source.range, tally->again.range);
    link(tally->again.out, tally->source.again, kSkid);
    link(tally->source.out, tally->merge.in, kSkid);
    link(tally->merge.out, tally->table.in, kSkid);
    link(tally->table.out, tally->writer.item);
  }
  if (lists) {
    link(lists->offsets.item, lists->source.offset);
    link(lists->neighbors.item, lists->source.neighbors);
    link(lists->records.item, lists->source.records);
    link(lists->source.bounds, lists->bounds.range, kSkid);
    link(lists->source.out, lists->ranges.in, kWhileMemoryAnswers);
    link(lists->bounds.out, lists->ranges.bounds);
    link(lists->ranges.out, lists->intersect.in, kWhileMemoryAnswers);
    for (const ListFetch* list : {&lists->near, &lists->far}) {
      link(lists->ranges.lists, list->range, kSkid);
      link(list->out, lists->intersect.lists);
    }
    link(lists->intersect.out, lists->reduce.in, kSkid);
    link(lists->reduce.out, lists->writer.item);
  }
  if (constants) link(constants->reader.item, constants->entry.item);
}

}  // namespace edgemill::rtlgen
