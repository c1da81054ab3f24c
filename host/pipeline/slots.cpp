#include "host/pipeline/slots.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "support/arithmetic.h"

namespace edgemill::host {
namespace {

using Vertices = std::vector<graphs::VertexRank>;
using Degrees = std::vector<uint64_t>;

// Heaviest first, each to the pipeline with the fewest edges that has a slot left. Every pipeline keeps its count.
void DealByDegree(Vertices order, const Degrees& degrees, std::vector<Vertices>& pipelines) {
  std::ranges::stable_sort(order, std::greater(), [&](graphs::VertexRank vertex) { return degrees[vertex]; });
  std::vector<size_t> dealt(pipelines.size());
  std::vector<uint64_t> edges(pipelines.size());
  for (const graphs::VertexRank vertex : order) {
    size_t chosen = 0;
    const auto load = [&](size_t p) { return std::tuple(dealt[p] == pipelines[p].size(), edges[p], dealt[p]); };
    for (size_t p = 1; p < pipelines.size(); ++p) chosen = load(p) < load(chosen) ? p : chosen;
    pipelines[chosen][dealt[chosen]++] = vertex;
    edges[chosen] += degrees[vertex];
  }
}

// Follows the edge scheduler through its lines, and takes a light vertex whenever heavy ones in the remaining vertex
// lanes could still fill the line.
Vertices MixDegrees(const Vertices& heaviest_first, const Degrees& degrees, const ir::Schedule& schedule) {
  Vertices mixed;
  uint64_t lane = 0;
  uint32_t in_step = 0;
  for (size_t heavy = 0, light = heaviest_first.size(); heavy < light;) {
    const uint64_t reach = lane + degrees[heaviest_first[light - 1]] +
                           (schedule.vertex_lanes - in_step - 1) * degrees[heaviest_first[heavy]];
    mixed.push_back(heaviest_first[reach >= schedule.edge_lanes ? --light : heavy++]);
    lane += degrees[mixed.back()];
    const bool left_line = lane >= schedule.edge_lanes;
    lane %= schedule.edge_lanes;
    in_step = (left_line ? (lane == 0 ? 0 : 1) : in_step + 1) % schedule.vertex_lanes;
  }
  return mixed;
}

void SortByReads(Vertices& order, const Degrees& degrees, std::span<const graphs::Csr* const> swept) {
  std::vector<uint32_t> reads(order.size());
  for (const graphs::Csr* edges : swept) {
    for (const graphs::VertexRank neighbor : edges->neighbors) ++reads[neighbor];
  }
  std::ranges::stable_sort(order, std::greater(),
                           [&](graphs::VertexRank v) { return std::pair(reads[v], degrees[v] != 0); });
}

}  // namespace

SlotMap::SlotMap(const ir::Dataflow& design, uint32_t vertex_count, std::span<const graphs::Csr* const> swept)
    : rows_(CeilDivide(vertex_count, design.schedule.SlotsInRow())),
      partition_rows_(rows_),
      slots_(vertex_count),
      vertices_(design.schedule.channels) {
  const ir::Schedule& schedule = design.schedule;
  if (vertex_count > schedule.chip_vertices) {
    partition_rows_ = schedule.chip_vertices / schedule.SlotsInRow() / AlignedRows(design) * AlignedRows(design);
  }
  Vertices order(vertex_count);
  std::iota(order.begin(), order.end(), 0);
  Degrees degrees(vertex_count);
  for (const graphs::Csr* edges : swept) {
    for (uint32_t vertex = 0; vertex < vertex_count; ++vertex) degrees[vertex] += edges->Degree(vertex);
  }
  if (schedule.reorder == On && IsPartitioned()) SortByReads(order, degrees, swept);

  const auto pipeline_of = [&](uint32_t slot) { return slot / schedule.vertex_lanes % schedule.channels; };
  const uint32_t partition_slots = partition_rows_ * schedule.SlotsInRow();
  for (uint32_t first = 0; first < vertex_count; first += partition_slots) {
    const uint32_t end = std::min(vertex_count, first + partition_slots);
    std::vector<Vertices> shares(schedule.channels);
    for (uint32_t slot = first; slot < end; ++slot) shares[pipeline_of(slot)].push_back(slot);
    if (schedule.reorder == On) DealByDegree({order.begin() + first, order.begin() + end}, degrees, shares);
    for (uint32_t pipeline = 0; pipeline < schedule.channels; ++pipeline) {
      const Vertices share =
          schedule.reorder == On ? MixDegrees(shares[pipeline], degrees, schedule) : shares[pipeline];
      vertices_[pipeline].insert(vertices_[pipeline].end(), share.begin(), share.end());
    }
  }

  std::vector<size_t> placed(schedule.channels);
  for (uint32_t slot = 0; slot < vertex_count; ++slot) {
    const uint32_t pipeline = pipeline_of(slot);
    slots_[vertices_[pipeline][placed[pipeline]++]] = static_cast<Slot>(slot);
  }
}

}  // namespace edgemill::host
