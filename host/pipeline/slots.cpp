#include "host/pipeline/slots.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/arithmetic.h"

namespace edgemill::host {
namespace {

using Degrees = std::vector<uint64_t>;

// Follows the edge scheduler through its lines, and takes a light vertex whenever heavy ones in the remaining vertex
// lanes could still fill the line.
void MixDegrees(std::span<graphs::VertexRank> partition, const Degrees& degrees, const ir::Schedule& schedule) {
  std::vector heaviest_first(partition.begin(), partition.end());
  std::ranges::stable_sort(heaviest_first, std::greater(), [&](graphs::VertexRank vertex) { return degrees[vertex]; });
  uint64_t lane = 0;
  uint32_t in_step = 0;
  size_t heavy = 0, light = heaviest_first.size();
  for (graphs::VertexRank& next : partition) {
    const uint64_t reach = lane + degrees[heaviest_first[light - 1]] +
                           (schedule.vertex_lanes - in_step - 1) * degrees[heaviest_first[heavy]];
    next = heaviest_first[reach >= schedule.edge_lanes ? --light : heavy++];
    lane += degrees[next];
    const bool left_line = lane >= schedule.edge_lanes;
    lane %= schedule.edge_lanes;
    in_step = (left_line ? (lane == 0 ? 0 : 1) : in_step + 1) % schedule.vertex_lanes;
  }
}

void SortByReads(std::span<graphs::VertexRank> order, const Degrees& degrees,
                 std::span<const graphs::Csr* const> swept) {
  std::vector<uint32_t> reads(order.size());
  for (const graphs::Csr* edges : swept) {
    for (const graphs::VertexRank neighbor : edges->neighbors) ++reads[neighbor];
  }
  std::ranges::stable_sort(order, std::greater(),
                           [&](graphs::VertexRank v) { return std::pair(reads[v], degrees[v] != 0); });
}

}  // namespace

SlotMap::SlotMap(const ir::Dataflow& design, uint32_t vertex_count, std::span<const graphs::Csr* const> swept)
    : rows_(CeilDivide(vertex_count, design.schedule.vertex_lanes)),
      partition_rows_(rows_),
      slots_(vertex_count),
      vertices_(vertex_count) {
  const ir::Schedule& schedule = design.schedule;
  if (vertex_count > schedule.chip_vertices) {
    partition_rows_ = schedule.chip_vertices / schedule.vertex_lanes / AlignedRows(design) * AlignedRows(design);
  }
  std::iota(vertices_.begin(), vertices_.end(), 0);
  if (schedule.reorder == On) Reorder(schedule, swept);
  for (uint32_t slot = 0; slot < vertex_count; ++slot) slots_[vertices_[slot]] = static_cast<Slot>(slot);
}

void SlotMap::Reorder(const ir::Schedule& schedule, std::span<const graphs::Csr* const> swept) {
  Degrees degrees(vertices_.size());
  for (const graphs::Csr* edges : swept) {
    for (uint32_t vertex = 0; vertex < degrees.size(); ++vertex) degrees[vertex] += edges->Degree(vertex);
  }
  if (IsPartitioned()) SortByReads(vertices_, degrees, swept);
  const size_t partition_slots = size_t{partition_rows_} * schedule.vertex_lanes;
  for (size_t first = 0; first < vertices_.size(); first += partition_slots)
    MixDegrees(std::span(vertices_).subspan(first, std::min(partition_slots, vertices_.size() - first)), degrees,
               schedule);
}

}  // namespace edgemill::host
