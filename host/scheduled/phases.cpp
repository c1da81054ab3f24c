#include "host/scheduled/phases.h"

#include <algorithm>
#include <utility>

namespace edgemill::host {
namespace {

class PhasePlanner {
 public:
  PhasePlanner(const ir::Geometry& geometry, const Placement& placement, const std::vector<Tile>& tiles,
               bool is_partitioned, Engines routed)
      : geometry_(geometry),
        placement_(placement),
        tiles_(tiles),
        is_partitioned_(is_partitioned),
        routed_(routed),
        tile_of_row_(placement.rows.size(), kNone),
        phases_(2 * tiles.size()) {
    for (uint32_t tile = 0; tile < tiles.size(); ++tile)
      std::fill_n(&tile_of_row_[tiles[tile].first_row], tiles[tile].rows, tile);
    turns_.reserve(placement.places.size());
    for (const Place& place : placement.places) turns_.push_back({place});
  }

  std::vector<Phase> Plan(const graphs::Csr& readers, bool reads_vertex) && {
    constexpr uint32_t kPrefetched = 8;
    for (const graphs::VertexRank vertex : ByFallingSlot()) {
      if (vertex == kNone) continue;
      const Place& place = placement_.places[vertex];
      const Cell source = Cell::At(geometry_.SourceRow(place.slot), geometry_.SourceBank(place.engine, place.slot));
      for (uint32_t piece = 0; reads_vertex && piece < place.pieces; ++piece) Add(true, source, place, piece, 0);
      for (uint32_t edge = readers.offsets[vertex]; edge < readers.offsets[vertex + 1]; ++edge) {
        __builtin_prefetch(&turns_[readers.neighbors[std::min(edge + kPrefetched, readers.EdgeCount() - 1)]]);
        Turn& turn = turns_[readers.neighbors[edge]];
        Add(false, source, turn.place, turn.piece, edge);
        if (++turn.piece == turn.place.pieces) turn.piece = 0;
      }
    }
    std::vector<Phase> all;
    for (std::vector<Phase>& of_tile : phases_) {
      for (Phase& phase : of_tile) all.push_back(Rebased(std::move(phase)));
    }
    return all;
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;
  // Of rows that the tile does not read. Loading more takes longer than starting another phase does.
  static constexpr uint32_t kLongestGap = 128;

  // A hub's edges go to its pieces in turn.
  struct Turn {
    Place place;
    uint32_t piece = 0;
  };

  std::vector<graphs::VertexRank> ByFallingSlot() const {
    std::vector<graphs::VertexRank> order(placement_.rows.size() * geometry_.lanes * geometry_.engines, kNone);
    for (graphs::VertexRank vertex = 0; const Place& place : placement_.places)
      order[order.size() - 1 - (size_t{place.slot} * geometry_.engines + place.engine)] = vertex++;
    return order;
  }

  bool Reaches(const Phase& phase, uint32_t first_row) const {
    return phase.first_row + phase.rows - first_row <= geometry_.source_rows &&
           (!is_partitioned_ || phase.first_row - first_row <= kLongestGap);
  }

  void Add(bool is_own, Cell source, const Place& place, uint32_t piece, uint32_t edge) {
    const uint32_t slot = placement_.SlotOf(place, piece), row = slot / geometry_.lanes, tile = tile_of_row_[row];
    if (tile == kNone) return;
    std::vector<Phase>& phases = phases_[2 * tile + (is_own ? 0 : 1)];
    const uint32_t first_row = source.Row() / ir::Geometry::kAlignment * ir::Geometry::kAlignment;
    if (phases.empty() || !Reaches(phases.back(), first_row))
      phases.push_back(
          {tile, is_own, first_row + ir::Geometry::kAlignment, 0, std::vector<std::vector<Route>>(geometry_.engines)});
    Phase& phase = phases.back();
    phase.rows += std::exchange(phase.first_row, first_row) - first_row;
    if (place.engine < routed_.first || place.engine >= routed_.end) return;
    phase.routes[place.engine].push_back(
        {source, Cell::At(row - tiles_[tile].first_row, slot - row * geometry_.lanes), edge});
  }

  // On chip the source store holds every row, from 0.
  Phase Rebased(Phase phase) const {
    if (!is_partitioned_) phase.rows += std::exchange(phase.first_row, 0);
    for (std::vector<Route>& routes : phase.routes) {
      for (Route& route : routes) route.source.index -= Cell::At(phase.first_row, 0).index;
    }
    return phase;
  }

  const ir::Geometry& geometry_;
  const Placement& placement_;
  const std::vector<Tile>& tiles_;
  const bool is_partitioned_;
  const Engines routed_;
  std::vector<uint32_t> tile_of_row_;
  std::vector<Turn> turns_;                 // By vertex.
  std::vector<std::vector<Phase>> phases_;  // For each tile, its own values' and then its edges'.
};

}  // namespace

std::vector<Phase> PlanPhases(const ir::Geometry& geometry, const Placement& placement, const std::vector<Tile>& tiles,
                              const graphs::Csr& readers, bool reads_vertex, bool is_partitioned, Engines routed) {
  return PhasePlanner(geometry, placement, tiles, is_partitioned, routed).Plan(readers, reads_vertex);
}

}  // namespace edgemill::host
