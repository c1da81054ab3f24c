#pragma once

#include "rtlgen/modules/frontier_lists.h"
#include "rtlgen/modules/frontier_visits.h"

namespace edgemill::rtlgen {

// What an engine needs for thin sweeps.
struct FrontierUnit {
  SiteIn<FrontierShape> site;

  const FrontierShape& w = site.shape;
  bool gathers = std::ranges::any_of(w.design.host.lists, &ir::EdgeList::gathers);
  bool looks_up = gathers || std::ranges::any_of(w.design.host.lists, &ir::EdgeList::reads_vertex);

  VertexList list = site.Add<VertexList>();
  ListReader reader = site.Add<ListReader>();
  PacketMerge merge = site.Add<PacketMerge>();
  PacketGate gate = site.Add<PacketGate>();
  std::optional<ListLookup> lookup = looks_up ? std::optional(site.Add<ListLookup>()) : std::nullopt;
  ListProcess process = site.Add<ListProcess>();
  std::optional<ListTotal> total = gathers ? std::optional(site.Add<ListTotal>()) : std::nullopt;
  ListDeposit deposit = site.Add<ListDeposit>();

  Marks marks = site.Add<Marks>();
  Walk walk = site.Add<Walk>();
  VisitRuns runs = site.Add<VisitRuns>();
  std::array<VisitRanges, 2> read_ranges{site.Add<VisitRanges>("variable_read_ranges", w.variable_bits.value),
                                         site.Add<VisitRanges>("constant_read_ranges", w.constant_bits)};
  std::array<VisitRanges, 2> write_ranges{site.Add<VisitRanges>("word_write_ranges", w.word_bits.value),
                                          site.Add<VisitRanges>("variable_write_ranges", w.variable_bits.value)};

  // Those between its own modules.
  void LinkStreams() const;
};

}  // namespace edgemill::rtlgen
