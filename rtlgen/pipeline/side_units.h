// What a pipeline has only if its program keeps values on edges, or has errands.
#pragma once

#include <optional>

#include "rtlgen/modules/units.h"

namespace edgemill::rtlgen {

using PipelineSite = SiteIn<PipelineShape>;

// More than lie between any unit's test for room and its writer, but for its kernels.
constexpr int kItemsInFlight = 16;

struct RecordPath {
  PipelineSite site;
  int line_bits = site.shape.lanes * site.design.host.record_bits;
  ItemReader reader = site.Add<ItemReader>("record_reader", line_bits);
  RecordJoin join = site.Add<RecordJoin>();
  RecordSplit split = site.Add<RecordSplit>();
  ItemWriter writer = site.Add<ItemWriter>("record_writer", line_bits, split.in_flight);
};

struct TableUnit {
  PipelineSite site;
  ItemReader reader = site.Add<ItemReader>("table_reader", site.shape.word_bits.value);
  VertexTable table = site.Add<VertexTable>();
  ItemWriter writer = site.Add<ItemWriter>("table_writer", site.shape.word_bits.value, kItemsInFlight);
};

struct TallyUnit {
  PipelineSite site;
  TallySource source = site.Add<TallySource>();
  ItemReader offsets = site.Add<ItemReader>("tally_offsets", 32);
  ItemReader groups = site.Add<ItemReader>("tally_groups", source.group* source.stride, source.group.value);
  ListFetch again = site.Add<ListFetch>("tally_again", std::vector<ListFetch::Part>{{source.stride, 0, source.width}});
  TallyMerge merge = site.Add<TallyMerge>();
  TallyTable table = site.Add<TallyTable>();
  ItemWriter writer = site.Add<ItemWriter>("tally_writer", site.shape.word_bits.value, kItemsInFlight);
};

struct ListUnit {
  PipelineSite site;
  PairSource source = site.Add<PairSource>();
  ItemReader offsets = site.Add<ItemReader>("pair_offsets", 32), neighbors = site.Add<ItemReader>("pair_neighbors", 32);
  ItemReader records = site.Add<ItemReader>("pair_records", source.stride.value);
  ListFetch bounds = site.Add<ListFetch>("list_bounds", std::vector<ListFetch::Part>{{32, 0, 32}});
  PairRanges ranges = site.Add<PairRanges>();
  ListFetch near = site.Add<ListFetch>("near_list", source.ListParts()),
            far = site.Add<ListFetch>("far_list", source.ListParts());
  ListIntersect intersect = site.Add<ListIntersect>();
  CommonReduce reduce = site.Add<CommonReduce>();
  ItemWriter writer = site.Add<ItemWriter>("pair_writer", source.stride.value, kItemsInFlight + reduce.latency);
};

struct ConstantUnit {
  PipelineSite site;
  ItemReader reader = site.Add<ItemReader>("constant_reader", site.design.target.beat.bits);
  HeldItem entry = site.Add<HeldItem>("constant");
};

struct SideUnits {
  explicit SideUnits(const PipelineSite& site);

  std::vector<MemoryReader> Readers() const;
  std::vector<const ItemWriter*> Writers() const;
  // Joins the modules of each unit.
  void LinkStreams(ir::Dataflow& design) const;

  std::optional<RecordPath> records;
  std::optional<TableUnit> table;
  std::optional<TallyUnit> tally;
  std::optional<ListUnit> lists;
  std::optional<ConstantUnit> constants;
};

}  // namespace edgemill::rtlgen
