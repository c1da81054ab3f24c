#include "host/layout/layout.h"

#include <fmt/core.h>

#include <atomic>
#include <cfloat>
#include <cmath>
#include <future>

#include "host/scheduled/edge_streams.h"
#include "host/scheduled/thin_sweeps.h"
#include "ir/dataflow/masters.h"

namespace edgemill::host {
namespace {

std::vector<Beats> Deal(Beats whole, uint32_t count) {
  std::vector<Beats> shares;
  if (count == 1) {
    shares.push_back(std::move(whole));
    return shares;
  }
  shares.assign(count, Beats::Zeros(whole.beat, whole.Count() / count));
  const size_t words = whole.beat.Words();
  for (size_t beat = 0; beat < whole.Count(); ++beat)
    std::copy_n(&whole.words[beat * words], words, &shares[beat % count].words[beat / count * words]);
  return shares;
}

void LayOutLines(const ir::Dataflow& design, EdgeSets& edges, const ir::EdgeUse& use, const Placement& placement,
                 const std::vector<Tile>& tiles, Layout& layout, Progress& progress) {
  using enum ir::Argument::Role;
  const ir::Geometry geometry(design.schedule);
  const uint32_t shares = ir::Masters(design.schedule, design.target.beat).of_lines;
  const graphs::Csr& readers = edges.Readers(use.direction);
  const EncodedWeights weights = edges.Weights(use, readers);
  std::atomic<uint64_t> packed = 0;
  const PackingProgress show = [&](uint64_t more) {
    progress.SetDetail(fmt::format("{}% of the edges packed", 100 * (packed += more) / readers.EdgeCount()));
  };
  const uint32_t at_once = EnginesPackedAtOnce(geometry.engines, readers.EdgeCount());
  for (uint32_t first = 0; first < geometry.engines; first += at_once) {
    std::vector<Phase> phases = PlanPhases(geometry, placement, tiles, readers, use.reads_vertex, layout.is_partitioned,
                                           {first, first + at_once});
    std::vector<std::future<EdgeStreams>> packing;
    for (uint32_t engine = first; engine < first + at_once; ++engine)
      packing.push_back(std::async(std::launch::async, [&, engine] {
        return PackEdges(design, tiles, phases, engine, weights, layout.is_partitioned, show);
      }));
    const auto direction = static_cast<uint32_t>(use.direction);
    for (uint32_t engine = first; engine < first + at_once; ++engine) {
      EdgeStreams streams = packing[engine - first].get();
      layout.Give(kBlocks, kBlockBeats, direction, engine, std::move(streams.commands));
      std::vector<Beats>& lines = layout.lines[{direction, engine}] = Deal(std::move(streams.lines), shares);
      layout.arguments[{kNeighborBeats, direction, engine}].number = lines.front().Count();
      layout.Give(kWeights, kWeightBeats, direction, engine, std::move(streams.weights));
    }
  }
}

}  // namespace

uint32_t EnginesPackedAtOnce(uint32_t engines, uint64_t edges) {
  constexpr uint64_t kMostRoutes = uint64_t{1} << 29;
  auto at_once =
      static_cast<uint32_t>(std::clamp<uint64_t>(engines * kMostRoutes / std::max<uint64_t>(edges, 1), 1, engines));
  while (engines % at_once != 0) --at_once;
  return at_once;
}

Layout LayOutForSchedule(const ir::Dataflow& design, EdgeSets& edges, Progress& progress) {
  using enum ir::Argument::Role;
  const ir::Geometry geometry(design.schedule);
  progress.SetDetail("placing the vertices");
  const Placement placement = PlaceVertices(design, edges);
  const uint64_t steps = placement.rows.size() * geometry.StepsInTileRow();
  const auto beats_for = [&](int bits) {
    return static_cast<uint32_t>(steps * geometry.StepBits(bits) / design.target.beat.bits);
  };
  const int extra_bits = design.schedule.sum_bits == 64
                             ? DBL_MANT_DIG - FLT_MANT_DIG
                             : static_cast<int>(design.schedule.sum_bits) - 32;  // Of fraction.
  Layout layout{
      .column_beats = beats_for(design.host.word_bits),
      .is_partitioned = steps > geometry.StepsOnChip(),
      .grouping = {.wide_sums = extra_bits > 0, .chains = {{placement.longest_chain, std::ldexp(1, -extra_bits)}}}};
  layout.homes.reserve(placement.places.size());
  for (const Place& place : placement.places) layout.homes.push_back({place.engine, WordOfSlot(design, place.slot)});

  const std::vector<Tile> tiles = CutTiles(design, placement, layout.is_partitioned);
  for (uint32_t engine = 0; const std::vector<ir::DrainRun>& runs : DrainRuns(geometry, placement, tiles))
    layout.Give(kBlocks, kBlockBeats, ir::kNoDirection, engine++, PackRecords(design.target.beat, runs));

  for (const ir::EdgeUse& use : design.host.edges) LayOutLines(design, edges, use, placement, tiles, layout, progress);
  for (const uint32_t part : {0, 1}) {
    layout.arguments[{kStateBeats, part, 0}].number = beats_for(design.host.part_bits[part]);
    layout.GiveScratch(design, kStates, part, beats_for(design.host.part_bits[part]));
  }
  if (!design.host.lists.empty()) {
    progress.SetDetail("listing the edges for thin sweeps");
    LayOutThinSweeps(design, edges, placement, tiles, layout);
  }
  return layout;
}

}  // namespace edgemill::host
