#include "host/scheduled/thin_sweeps.h"

#include <algorithm>
#include <bit>

#include "host/scheduled/edge_lists.h"

namespace edgemill::host {
namespace {

// A thin sweep does not cut a hub into pieces, so its sum is rounded once for each packet that reaches it. Where a
// vertex has more terms than this, no sweep with so many packets is thin.
constexpr uint32_t kLongestChain = 8192;

// How thin sweeps cut the steps.
struct Cuts {
  uint32_t steps, granule, first_window;
  uint32_t window_steps;  // 0 if no sweep can be thin.

  uint32_t Windows() const { return CeilDivide(steps - first_window, window_steps); }
};

Cuts CutSteps(const ir::Geometry& geometry, const Placement& placement, const Tile& first_tile) {
  const auto steps = static_cast<uint32_t>(placement.rows.size() * geometry.StepsInTileRow());
  const uint32_t granule = placement.granule;
  const bool can_be_thin = granule <= std::min(geometry.WindowSteps(), ir::DrainRun::kMostSteps);
  return {steps, granule, first_tile.first_row * geometry.StepsInTileRow() / granule * granule,
          can_be_thin ? geometry.WindowSteps() : 0};
}

std::vector<uint32_t> TileColumn(const ir::Geometry& geometry, const Placement& placement,
                                 const std::vector<Tile>& tiles) {
  std::vector<uint32_t> column;
  for (const Place& place : placement.places) {
    const size_t begun =
        std::ranges::upper_bound(tiles, place.slot / geometry.lanes, {}, &Tile::first_row) - tiles.begin();
    const auto tile = static_cast<uint32_t>(std::max<size_t>(begun, 1));
    column.push_back(tile == tiles.size() ? ir::kAllTiles : std::min(tile, ir::kAllTiles));
  }
  return column;
}

// Whatever reads the other end of an edge needs it on chip. A gather also needs it unchanged by earlier windows.
bool CanFollow(const ir::EdgeList& list, const ir::Geometry& geometry, const Cuts& cuts, bool is_partitioned) {
  const uint64_t numbers = uint64_t{cuts.steps} * (list.gathers ? geometry.engines : 1);
  if (cuts.window_steps == 0 || numbers > ir::Mask(ir::kEntryBits)) return false;
  return list.gathers ? !is_partitioned && cuts.Windows() == 1 : !(list.reads_vertex && is_partitioned);
}

// The cost of a frontier, in vertices and packets, at which a thin sweep takes about as long as a full one. Both are
// rough counts of cycles.
uint32_t ThinLimit(const ir::EdgeList& list, const ir::Geometry& geometry, const Cuts& cuts, uint32_t edges,
                   bool is_partitioned) {
  constexpr double kFill = 0.7, kLaunch = 100, kCyclesOfUnit = 1.1, kGranulesOfUnit = 1.5;
  // Beyond the chip nothing hides the drain, sources are loaded for each tile, and the list must be noted afterwards.
  constexpr double kStepBeyondChip = 3;
  const double lines = edges / (kFill * geometry.lanes * geometry.engines);
  const double full =
      2 * kLaunch + (is_partitioned ? lines + kStepBeyondChip * cuts.steps : std::max<double>(lines, cuts.steps));
  const double to_spare = std::max(full - kLaunch * cuts.Windows(), 0.0), following = kCyclesOfUnit * cuts.Windows();
  // Once the visits reach every step, they take no longer.
  const double visiting = list.gathers ? 0.5 : kGranulesOfUnit * cuts.granule;
  const double units = std::max(to_spare / (following + visiting), (to_spare - cuts.steps) / following);
  return static_cast<uint32_t>(units * geometry.engines);
}

// For each engine, the whole pages that its other buffers leave of the memory where its lists lie.
std::vector<uint64_t> SpareBytes(const ir::Dataflow& design, const Layout& layout) {
  constexpr uint64_t kPage = 4096;
  std::vector<uint64_t> of_master, of_engine;
  for (const target::Reach reach : design.target.Reaches(design.schedule.AllMasters()))
    of_master.push_back(design.target.BytesOf(reach) / kPage * kPage);
  for (const ir::Argument& argument : design.host.arguments) {
    if (!argument.IsAddress() || argument.role == ir::Argument::Role::kLists) continue;
    uint64_t& spare = of_master[argument.master];
    spare -= std::min(spare, RoundUp(std::max<uint64_t>(layout.BytesOf(design, argument), 1), kPage));
  }
  for (const ir::Argument& argument : design.host.arguments) {
    if (argument.role == ir::Argument::Role::kLists) of_engine.push_back(of_master[argument.master]);
  }
  return of_engine;
}

}  // namespace

void LayOutThinSweeps(const ir::Dataflow& design, EdgeSets& edges, const Placement& placement,
                      const std::vector<Tile>& tiles, Layout& layout) {
  using enum ir::Argument::Role;
  using Content = ir::Column::Content;
  const ir::Geometry geometry(design.schedule);
  const Cuts cuts = CutSteps(geometry, placement, tiles.front());
  layout.arguments[{kSlotSteps, 0, 0}].number = cuts.steps;
  layout.arguments[{kGranuleShift, 0, 0}].number = std::countr_zero(cuts.granule);
  layout.arguments[{kFirstWindow, 0, 0}].number = cuts.first_window;
  layout.arguments[{kWindowSteps, 0, 0}].number = cuts.window_steps;
  layout.columns[{Content::kTile, 0}] = TileColumn(geometry, placement, tiles);

  ListPacker packer(design, placement, SpareBytes(design, layout));
  for (uint32_t number = 0; number < design.host.lists.size(); ++number) {
    const ir::EdgeList& list = design.host.lists[number];
    ListIndex index{std::vector<uint32_t>(edges.VertexCount()), std::vector<uint32_t>(edges.VertexCount())};
    if (CanFollow(list, geometry, cuts, layout.is_partitioned)) {
      const graphs::Csr& followed = list.gathers ? edges.Of(list.direction) : edges.Readers(list.direction);
      const ir::EdgeUse& use = *std::ranges::find(design.host.edges, list.direction, &ir::EdgeUse::direction);
      index = packer.Add(list, followed,
                         design.host.list_weight_bits > 0 ? edges.Weights(use, followed) : EncodedWeights{});
      uint32_t limit = ThinLimit(list, geometry, cuts, followed.EdgeCount(), layout.is_partitioned);
      if (list.rounds) {
        const uint32_t chain = std::min(placement.most_terms, kLongestChain);
        if (chain < placement.most_terms) limit = std::min(limit, chain);
        layout.grouping.chains->longest = std::max(layout.grouping.chains->longest, chain);
      }
      layout.arguments[{kThinLimit, number, 0}].number = limit;
    }
    layout.columns[{Content::kListFirst, number}] = std::move(index.firsts);
    layout.columns[{Content::kListCount, number}] = std::move(index.counts);
  }
  for (uint32_t engine = 0; engine < geometry.engines; ++engine)
    layout.arguments[{kLists, 0, engine}].buffer = std::move(packer.buffers[engine]);
}

}  // namespace edgemill::host
