#include "host/scheduled/tiles.h"

#include <algorithm>
#include <cmath>

namespace edgemill::host {
namespace {

// Tries the ways to cut a few tiles against a rough account of a sweep's cycles.
class TileSearch {
 public:
  TileSearch(const ir::Dataflow& design, const Placement& placement, uint32_t first_row)
      : geometry_(design.schedule), hazard_(design.host.hazard) {
    // The rows get lighter quickly at first, so the places for a cut get further apart.
    const auto rows = static_cast<uint32_t>(placement.rows.size());
    for (uint32_t end = rows; end > first_row;) {
      const uint32_t begin = end - std::clamp((rows - end) / 4, 1U, end - first_row);
      Span& span = *spans_.insert(spans_.begin(), {begin, end - begin});
      for (; end > begin; --end) {
        span.terms += static_cast<double>(placement.rows[end - 1].terms) / geometry_.engines;
        span.longest_piece = std::max(span.longest_piece, placement.rows[end - 1].longest_piece);
      }
    }
    Extend(0, {.drained = static_cast<double>(first_row * geometry_.StepsInTileRow())});
  }

  // None if so few tiles cannot hold the rows.
  const std::vector<Tile>& Best() const { return best_; }

 private:
  static constexpr size_t kMostTiles = 4;
  // How full lines are, what the last lines of a tile lack, and the way from the last line to the drain.
  static constexpr double kFill = 0.85, kTailCycles = 10, kLandingCycles = 14;

  struct Span {
    uint32_t first_row, rows;
    double terms = 0;  // On each engine.
    uint32_t longest_piece = 0;
  };

  // When the last tile so far has been swept and drained, and when the one before it has been drained.
  struct Times {
    double swept = 0, drained = 0, buffer_free = 0;
  };

  void Extend(size_t first, const Times& times) {
    if (first == spans_.size() && times.drained < soonest_) std::tie(soonest_, best_) = std::tie(times.drained, tiles_);
    if (first == spans_.size() || tiles_.size() == kMostTiles || times.drained >= soonest_) return;
    Span tile{spans_[first].first_row, 0};
    const bool buffer = tiles_.size() % 2 == 1;
    for (size_t last = first; last < spans_.size(); ++last) {
      tile = {tile.first_row, tile.rows + spans_[last].rows, tile.terms + spans_[last].terms,
              std::max(tile.longest_piece, spans_[last].longest_piece)};
      if (tile.rows > (buffer ? geometry_.SmallRows() : geometry_.tile_rows)) return;
      const double lines = std::max<double>(tile.terms / (kFill * geometry_.lanes), hazard_ * tile.longest_piece);
      const double swept = std::max(times.swept, times.buffer_free) + lines + kTailCycles + std::sqrt(lines) / 2;
      const double drained = std::max(times.drained, swept + kLandingCycles) + tile.rows * geometry_.StepsInTileRow();
      tiles_.push_back({tile.first_row, tile.rows, buffer});
      Extend(last + 1, {swept, drained, tiles_.size() == 1 ? 0 : times.drained});
      tiles_.pop_back();
    }
  }

  const ir::Geometry geometry_;
  const uint32_t hazard_;
  std::vector<Span> spans_;
  std::vector<Tile> tiles_, best_;
  double soonest_ = INFINITY;
};

// Busy vertices settle first, so a sweep that stops early gains by a cut that leaves them most of the terms.
uint32_t FirstBusyRow(const Placement& placement) {
  uint64_t all = 0, light = 0;
  for (const RowLoad& row : placement.rows) all += row.terms;
  uint32_t row = 0;
  while (8 * light < all) light += placement.rows[row++].terms;
  return row;
}

}  // namespace

std::vector<Tile> CutTiles(const ir::Dataflow& design, const Placement& placement, bool is_partitioned) {
  const auto rows = static_cast<uint32_t>(placement.rows.size());
  uint32_t first_row = 0;
  while (first_row + 1 < rows && placement.rows[first_row].terms == 0) ++first_row;
  std::vector<Tile> tiles;
  if (!is_partitioned) tiles = TileSearch(design, placement, first_row).Best();
  if (!tiles.empty()) return tiles;
  // Each tile reads the sources again, so they are as few as can be.
  const uint32_t first_busy = design.host.stops_early ? FirstBusyRow(placement) : 0;
  for (uint32_t end = rows; end > first_row; end = tiles.back().first_row) {
    const uint32_t size =
        std::min(end - std::max(first_row, end > first_busy ? first_busy : 0), ir::Geometry(design.schedule).tile_rows);
    tiles.push_back({end - size, size});
  }
  std::ranges::reverse(tiles);
  return tiles;
}

std::vector<std::vector<ir::DrainRun>> DrainRuns(const ir::Geometry& geometry, const Placement& placement,
                                                 const std::vector<Tile>& tiles) {
  const uint32_t row_steps = geometry.StepsInTileRow();
  std::vector ends(geometry.engines, std::vector<uint16_t>(placement.rows.size() * row_steps));
  for (const Place& place : placement.places)
    ends[place.engine][place.slot / geometry.vertex_lanes] |=
        static_cast<uint16_t>(1U << place.slot % geometry.vertex_lanes);

  std::vector<std::vector<ir::DrainRun>> all(geometry.engines);
  for (uint32_t engine = 0; engine < geometry.engines; ++engine) {
    std::vector<ir::DrainRun>& runs = all[engine];
    const auto add = [&](const Tile& tile, bool buffered) {
      const uint32_t first = tile.first_row * row_steps;
      for (uint32_t step = first; step < first + tile.rows * row_steps; ++step) {
        if (step == first || runs.back().ends != ends[engine][step] || runs.back().steps == ir::DrainRun::kMostSteps)
          runs.push_back({static_cast<int>(geometry.vertex_lanes), 0, ends[engine][step], buffered, tile.buffer,
                          buffered && step == first});
        ++runs.back().steps;
      }
      if (buffered) runs.back().closes = true;
    };
    add({0, tiles.front().first_row}, false);
    for (const Tile& tile : tiles) add(tile, true);
    runs.back().last = true;
  }
  return all;
}

}  // namespace edgemill::host
