#include "host/layout/layout.h"

#include <cfloat>
#include <cmath>
#include <future>

#include "host/scheduled/edge_streams.h"
#include "host/scheduled/thin_sweeps.h"

namespace edgemill::host {

Layout LayOutForSchedule(const ir::Dataflow& design, EdgeSets& edges) {
  using enum ir::Argument::Role;
  const ir::Geometry geometry(design.schedule);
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
  for (const Place& place : placement.places) {
    const uint64_t bit = uint64_t{place.slot / geometry.vertex_lanes} * geometry.StepBits(design.host.word_bits) +
                         uint64_t{place.slot % geometry.vertex_lanes} * design.host.word_bits;
    layout.homes.push_back({place.engine, static_cast<uint32_t>(bit / 32)});
  }
  for (const uint32_t part : {0, 1}) {
    layout.arguments[{kStateBeats, part, 0}].number = beats_for(design.host.part_bits[part]);
    layout.GiveScratch(design, kStates, part, beats_for(design.host.part_bits[part]));
  }

  const std::vector<Tile> tiles = CutTiles(design, placement, layout.is_partitioned);
  for (uint32_t engine = 0; const std::vector<ir::DrainRun>& runs : DrainRuns(geometry, placement, tiles))
    layout.Give(kBlocks, kBlockBeats, ir::kNoDirection, engine++, PackRecords(design.target.beat, runs));

  for (const ir::EdgeUse& use : design.host.edges) {
    const graphs::Csr& readers = edges.Readers(use.direction);
    const EncodedWeights weights = edges.Weights(use, readers);
    std::vector<Phase> phases =
        PlanPhases(geometry, placement, tiles, readers, use.reads_vertex, layout.is_partitioned);
    std::vector<std::future<EdgeStreams>> packing;
    for (uint32_t engine = 0; engine < geometry.engines; ++engine)
      packing.push_back(std::async(std::launch::async, [&, engine] {
        return PackEdges(design, tiles, phases, engine, weights, layout.is_partitioned);
      }));
    const auto direction = static_cast<uint32_t>(use.direction);
    for (uint32_t engine = 0; engine < geometry.engines; ++engine) {
      EdgeStreams streams = packing[engine].get();
      layout.Give(kBlocks, kBlockBeats, direction, engine, std::move(streams.commands));
      layout.Give(kNeighbors, kNeighborBeats, direction, engine, std::move(streams.lines));
      layout.Give(kWeights, kWeightBeats, direction, engine, std::move(streams.weights));
    }
  }
  if (!design.host.lists.empty()) LayOutThinSweeps(design, edges, placement, tiles, layout);
  return layout;
}

}  // namespace edgemill::host
