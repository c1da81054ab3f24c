#include "host/scheduled/placement.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <random>

#include "host/scheduled/source_groups.h"

namespace edgemill::host {
namespace {

// The most, over the directions that are swept.
struct Degree {
  uint32_t terms = 0;  // That the vertex reduces.
  uint32_t reads = 0;  // Of it, by its neighbours.
};

std::vector<Degree> Degrees(const ir::Dataflow& design, EdgeSets& edges) {
  std::vector<Degree> degrees(edges.VertexCount());
  for (const ir::EdgeUse& use : design.host.edges) {
    const graphs::Csr& readers = edges.Readers(use.direction);
    std::vector<uint32_t> terms(degrees.size());
    for (const graphs::VertexRank reader : readers.neighbors) ++terms[reader];
    for (graphs::VertexRank v = 0; v < degrees.size(); ++v)
      degrees[v] = {std::max(degrees[v].terms, terms[v]), std::max(degrees[v].reads, readers.Degree(v))};
  }
  return degrees;
}

std::vector<graphs::VertexRank> BusiestFirst(const std::vector<Degree>& degrees) {
  std::vector<std::pair<uint64_t, graphs::VertexRank>> keyed;
  keyed.reserve(degrees.size());
  for (const auto [terms, reads] : degrees)
    keyed.emplace_back(~(uint64_t{terms > 0} << 63 | (uint64_t{terms} + reads)), keyed.size());
  std::ranges::sort(keyed);
  std::vector<graphs::VertexRank> order(keyed.size());
  std::ranges::transform(keyed, order.begin(), [](const auto& entry) { return entry.second; });
  return order;
}

// Says into how many pieces a vertex is cut. A piece's terms lie `hazard` lines apart, so it must be short beside the
// sweep; but each piece costs the drain a slot.
class Cutter {
 public:
  Cutter(const ir::Dataflow& design, uint32_t stride, const std::vector<Degree>& degrees) {
    double terms = 0;
    for (const Degree& degree : degrees) terms += degree.terms;
    const double lines = terms / (design.schedule.channels * design.schedule.edge_lanes);
    longest_ = static_cast<uint32_t>(std::clamp(kFitted * std::sqrt(lines) / design.host.hazard, 8.0, kLongestPiece));
    chain_room_ = (static_cast<double>(degrees.size()) + terms / longest_) / (design.schedule.channels * stride);
    // Somewhat longer pieces cost less than leaving the chip.
    for (uint32_t longer = longest_; longer <= std::min(4.0 * longest_, kLongestPiece); longer *= 2) {
      if (!FitsChip(ir::Geometry(design.schedule), stride, degrees, longer)) continue;
      longest_ = longer;
      break;
    }
  }

  uint16_t Pieces(uint32_t terms) const { return Pieces(terms, longest_); }

 private:
  static constexpr double kLongestPiece = 1024;
  static constexpr double kFitted = 6.6;  // A third more or less changes a sweep's time by a few percent.

  // Beyond that room, a hub's pieces grow as their number does: each of them delays the drain, and rounds a sum, about
  // as much as each of their terms does.
  uint16_t Pieces(uint32_t terms, uint32_t longest) const {
    const double most = std::clamp<double>(std::sqrt(terms), std::clamp(chain_room_, 1.0, kLongestPiece), UINT16_MAX);
    return static_cast<uint16_t>(std::clamp<double>(CeilDivide(terms, longest), 1, most));
  }

  // With a fiftieth to spare for the slots that stay empty.
  bool FitsChip(const ir::Geometry& geometry, uint32_t stride, const std::vector<Degree>& degrees,
                uint32_t longest) const {
    const double room = 0.98 * geometry.source_rows * geometry.lanes;
    double slots = 0, longest_chain = 0;
    for (const Degree& degree : degrees) {
      const double pieces = Pieces(degree.terms, longest);
      slots += pieces;
      longest_chain = std::max(longest_chain, (pieces - 1) * stride + 1);
    }
    return std::max(slots, longest_chain * geometry.engines) <= room;
  }

  uint32_t longest_;
  double chain_room_;  // About how many pieces a hub can have without lengthening the drain.
};

// Hands out one engine's slots, counted back from its last. Slots that lie a stride apart form a chain, along which a
// hub's pieces follow each other.
class SlotDealer {
 public:
  SlotDealer(const ir::Geometry& geometry, uint32_t stride)
      : lanes_(geometry.lanes),
        source_banks_(geometry.lanes / geometry.engines),
        stride_(stride),
        terms_(lanes_),
        reads_(source_banks_) {
    for (uint32_t chain = 0; chain < stride; ++chain) heads_.push_back(chain);
    std::ranges::make_heap(heads_, std::greater{});
  }

  double Load() const { return load_; }
  uint32_t Used() const { return used_; }

  // Of the chains that go on in the first row with room, takes the one whose banks are the least loaded.
  uint32_t Deal(const Degree& degree, uint32_t pieces) {
    OpenChains();
    const double share = static_cast<double>(degree.terms) / pieces;
    const auto cost = [&](uint32_t first) {
      double met = 0;
      for (uint32_t piece = 0; piece < std::min(pieces, lanes_); ++piece)
        met += terms_[(first + piece * stride_) % lanes_];
      return share * met + degree.reads * reads_[first % source_banks_];
    };
    const auto best = degree.terms + degree.reads == 0 ? open_.begin() : std::ranges::min_element(open_, {}, cost);
    const uint32_t first = *best;
    *best = open_.back();
    open_.pop_back();
    heads_.push_back(first + pieces * stride_);
    std::ranges::push_heap(heads_, std::greater{});

    for (uint32_t piece = 0; piece < pieces; ++piece) terms_[(first + piece * stride_) % lanes_] += share;
    // A vertex's readers are spread over all engines.
    reads_[first % source_banks_] += degree.reads * static_cast<double>(source_banks_) / lanes_;
    load_ += degree.terms;
    used_ = std::max(used_, first + (pieces - 1) * stride_ + 1);
    return first;
  }

 private:
  void OpenChains() {
    if (open_.empty()) row_end_ = std::max(row_end_, (heads_.front() / lanes_ + 1) * lanes_);
    for (; !heads_.empty() && heads_.front() < row_end_; heads_.pop_back()) {
      open_.push_back(heads_.front());
      std::ranges::pop_heap(heads_, std::greater{});
    }
  }

  uint32_t lanes_, source_banks_, stride_;
  std::vector<double> terms_, reads_;  // By bank.
  std::vector<uint32_t> open_;         // The first free slots of the chains that go on before row_end_.
  std::vector<uint32_t> heads_;        // Those of the others, as a heap.
  uint32_t row_end_ = 0;
  uint32_t used_ = 0;
  double load_ = 0;
};

// The order of dealing. With one or two tiles, the sources' loads are a small part of a sweep.
std::vector<graphs::VertexRank> Order(const ir::Dataflow& design, EdgeSets& edges, const std::vector<Degree>& degrees,
                                      const Cutter& cutter) {
  const ir::Geometry geometry(design.schedule);
  const uint64_t tile_slots = uint64_t{geometry.tile_rows} * geometry.lanes * geometry.engines;
  std::vector<graphs::VertexRank> order = BusiestFirst(degrees);
  std::vector<uint16_t> tiles(order.size(), UINT16_MAX);
  uint64_t slots = 0;
  for (const graphs::VertexRank vertex : order) {
    if (degrees[vertex].terms == 0) break;
    tiles[vertex] = static_cast<uint16_t>(std::min<uint64_t>(slots / tile_slots, UINT16_MAX - 1));
    slots += cutter.Pieces(degrees[vertex].terms);
  }
  if (slots > std::max<uint64_t>(2 * tile_slots, design.schedule.chip_vertices))
    GroupSources(design, edges, tiles, order);
  return order;
}

// Beyond the chip, a granule must fill whole beats.
uint32_t GranuleFor(const ir::Geometry& geometry, uint32_t steps) {
  return std::max(std::bit_ceil(CeilDivide(steps, ir::kMarks)),
                  steps > geometry.StepsOnChip() ? ir::Geometry::kAlignment : 1);
}

}  // namespace

Placement PlaceVertices(const ir::Dataflow& design, EdgeSets& edges) {
  const ir::Geometry geometry(design.schedule);
  const std::vector<Degree> degrees = Degrees(design, edges);
  Placement placement{std::vector<Place>(degrees.size()), design.host.piece_distance * geometry.vertex_lanes + 1};
  const Cutter cutter(design, placement.piece_stride, degrees);
  std::vector<SlotDealer> dealers(geometry.engines, {geometry, placement.piece_stride});

  // In each round every engine gets one vertex, and the least loaded the busiest. Ties go by a fixed lot, since in a
  // mesh any pattern would bring most of an engine's neighbours from one other, and so from a few banks.
  std::minstd_rand random(1);
  std::vector<uint16_t> turns(geometry.engines);
  std::iota(turns.begin(), turns.end(), 0);
  for (size_t dealt = 0; const graphs::VertexRank vertex : Order(design, edges, degrees, cutter)) {
    if (dealt % turns.size() == 0) {
      for (size_t i = 1; i < turns.size(); ++i) std::swap(turns[i], turns[random() % (i + 1)]);
      std::ranges::stable_sort(turns, {}, [&](uint16_t e) { return dealers[e].Load(); });
    }
    const uint16_t engine = turns[dealt++ % turns.size()], pieces = cutter.Pieces(degrees[vertex].terms);
    placement.places[vertex] = {dealers[engine].Deal(degrees[vertex], pieces), engine, pieces};
  }

  const uint32_t used = std::ranges::max_element(dealers, {}, &SlotDealer::Used)->Used();
  const uint32_t unit = std::lcm(geometry.lanes, ir::Geometry::kAlignment * geometry.lanes / geometry.engines);
  uint32_t slots = RoundUp(std::max(used, 1U), unit);
  if (!design.host.lists.empty()) {
    placement.granule = GranuleFor(geometry, slots / geometry.vertex_lanes);
    slots = RoundUp(slots, std::lcm(unit, placement.granule * geometry.vertex_lanes));
  }
  placement.rows.resize(slots / geometry.lanes);
  for (graphs::VertexRank vertex = 0; vertex < degrees.size(); ++vertex) {
    Place& place = placement.places[vertex];
    place.slot = slots - 1 - place.slot;
    const uint32_t share = CeilDivide(degrees[vertex].terms, place.pieces);
    placement.longest_chain = std::max(placement.longest_chain, share + place.pieces);
    placement.most_terms = std::max(placement.most_terms, degrees[vertex].terms);
    for (uint32_t piece = 0; piece < place.pieces; ++piece) {
      RowLoad& row = placement.rows[placement.SlotOf(place, piece) / geometry.lanes];
      row = {row.terms + share, std::max(row.longest_piece, share)};
    }
  }
  return placement;
}

}  // namespace edgemill::host
