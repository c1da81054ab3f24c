#include "host/scheduled/line_packer.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace edgemill::host {
namespace {

constexpr uint32_t kNoRoute = UINT32_MAX;
constexpr uint32_t kLookAhead = 8;
// A path is chosen by the routes that wait on it. A long list can give only one a line, so it counts for more than the
// banks and links that it shares. A crowded bank comes before that, and a read that is being made anyway before all.
constexpr int kListWeight = 16, kCrowdedWeight = 1'000, kSharedReadWeight = 10'000;

template <typename Visit>
void ForEachBit(uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<uint32_t>(std::countr_zero(bits)));
}

}  // namespace

LinePacker::LinePacker(const ir::Geometry& geometry, uint32_t hazard, uint32_t tile_rows)
    : lanes_(geometry.lanes), hazard_(hazard), accumulators_(Cell::At(tile_rows, 0).index) {
  const uint32_t second_step = geometry.radices[2], first_step = geometry.radices[1] * second_step;
  for (uint32_t bank = 0; bank < lanes_; ++bank) {
    busiest_first_[bank] = static_cast<uint8_t>(bank);
    first_rest_[bank] = static_cast<uint8_t>(bank % first_step);
    first_base_[bank] = static_cast<uint8_t>(bank - first_rest_[bank]);
    second_rest_[bank] = static_cast<uint8_t>(bank % second_step);
    second_base_[bank] = static_cast<uint8_t>(bank - second_rest_[bank]);
    for (uint32_t other = 0; other < lanes_; ++other) {
      first_rivals_[bank] |= uint64_t{other != bank && other % first_step == bank % first_step} << other;
      second_rivals_[bank] |= uint64_t{other != bank && other % second_step == bank % second_step} << other;
    }
  }
}

void LinePacker::Count(const Route& route, int change) {
  const uint32_t source = route.source.Bank(), destination = route.destination.Bank();
  source_load_[source] += change;
  first_load_[FirstLink(source, destination)] += change;
  second_load_[SecondLink(source, destination)] += change;
  destination_load_[destination] += change;
  accumulators_[route.destination.index].terms_left += change;
  waiting_count_ += change;
}

void LinePacker::Expect(std::span<const Route> routes) {
  for (const Route& route : routes) ++expected_[route.source.Bank()];
}

void LinePacker::Open(std::span<const Route> routes) {
  for (const Route& route : routes) {
    ++lists_[route.destination.Bank()][route.source.Bank()].size;
    waiting_[route.destination.Bank()] |= uint64_t{1} << route.source.Bank();
    Count(route, 1);
  }
  uint32_t end = 0;
  for (uint32_t destination = 0; destination < lanes_; ++destination) {
    ForEachBit(waiting_[destination], [&](uint32_t source) {
      List& list = lists_[destination][source];
      list.first = end += list.size;
    });
  }
  routes_.resize(routes.size());
  for (const Route& route : routes) routes_[--lists_[route.destination.Bank()][route.source.Bank()].first] = route;
}

uint32_t LinePacker::Find(const List& list, const Cell* only) const {
  uint32_t best = kNoRoute, most_left = 0;
  bool met_hazard = false;
  const auto consider = [&](uint32_t index) {
    if (only != nullptr && routes_[index].source != *only) return;
    const Accumulator& accumulator = accumulators_[routes_[index].destination.index];
    met_hazard |= accumulator.free_at > line_;
    if (accumulator.free_at > line_ || accumulator.terms_left < most_left) return;
    best = index;
    most_left = accumulator.terms_left;
  };
  const uint32_t end = list.first + list.size;
  for (uint32_t index = end - std::min(list.size, kLookAhead); index < end; ++index) consider(index);
  // What a narrower word left over comes in runs for one accumulator.
  if (best == kNoRoute && met_hazard && list.size > kLookAhead) {
    for (uint32_t index = list.first; index < end; index += CeilDivide(list.size, kLookAhead)) consider(index);
  }
  return best;
}

// Those that stand well above the mean. Self-loops do that, since an engine's own vertices lie in a few banks.
uint64_t LinePacker::CrowdedBanks() const {
  const double mean = std::accumulate(expected_.begin(), expected_.end(), 0.0) / lanes_;
  const double most = std::ranges::max(expected_);
  uint64_t crowded = 0;
  if (most <= 1.08 * mean + 8) return crowded;
  for (uint32_t source = 0; source < lanes_; ++source)
    crowded |= uint64_t{expected_[source] > (most + mean) / 2} << source;
  return crowded;
}

// Each bank of destinations, the busiest first, takes the open path on which the most routes wait.
double LinePacker::Choose() {
  // The order hardly changes from line to line.
  for (uint32_t i = 1; i < lanes_; ++i) {
    for (uint32_t j = i; j > 0 && destination_load_[busiest_first_[j]] > destination_load_[busiest_first_[j - 1]]; --j)
      std::swap(busiest_first_[j], busiest_first_[j - 1]);
  }
  ByBank<const Cell*> reading{};
  ByBank<uint64_t> first_closed{},
      second_closed{};  // Banks of sources, by the first destination that shares the links.
  const uint64_t crowded = CrowdedBanks();
  ByBank<int> urgency = source_load_;
  ForEachBit(crowded, [&](uint32_t source) { urgency[source] += kCrowdedWeight; });
  uint64_t read = 0;
  picks_.clear();
  for (const uint32_t destination : std::span(busiest_first_).first(lanes_)) {
    const uint32_t first = first_base_[destination], second = second_base_[destination];
    Pick best{0, destination, kNoRoute};
    int64_t most = 0;
    ForEachBit(waiting_[destination] & ~first_closed[first] & ~second_closed[second], [&](uint32_t source) {
      const List& list = lists_[destination][source];
      const int64_t load = int64_t{urgency[source]} + first_load_[first + first_rest_[source]] +
                           second_load_[second + second_rest_[source]] + kListWeight * int64_t{list.size};
      if (load <= most) return;
      const uint32_t route = Find(list, reading[source]);
      if (route == kNoRoute) return;
      best = {source, destination, route};
      most = load;
    });
    if (best.route == kNoRoute) continue;
    picks_.push_back(best);
    if (reading[best.source] == nullptr) urgency[best.source] += kSharedReadWeight;
    reading[best.source] = &routes_[best.route].source;
    read |= uint64_t{1} << best.source;
    first_closed[first] |= first_rivals_[best.source];
    second_closed[second] |= second_rivals_[best.source];
  }
  const auto picked = static_cast<double>(picks_.size());
  if (crowded == 0 || picks_.empty()) return picked / lanes_;
  // Where routes share reads, a bank's count says little about the lines that it needs.
  const double unshared = std::popcount(read) / picked;
  return std::max(picked / lanes_, unshared * std::popcount(read & crowded) / std::popcount(crowded));
}

std::span<const Route> LinePacker::Take() {
  taken_.clear();
  for (const auto [source, destination, index] : picks_) {
    const Route& route = taken_.emplace_back(routes_[index]);
    List& list = lists_[destination][source];
    routes_[index] = routes_[list.first + --list.size];
    if (list.size == 0) waiting_[destination] &= ~(uint64_t{1} << source);
    Count(route, -1);
    --expected_[source];
    accumulators_[route.destination.index].free_at = line_ + hazard_;
  }
  ++line_;
  return taken_;
}

void LinePacker::Close(std::vector<Route>& left_over) {
  for (uint32_t destination = 0; destination < lanes_; ++destination) {
    ForEachBit(std::exchange(waiting_[destination], 0), [&](uint32_t source) {
      List& list = lists_[destination][source];
      for (; list.size > 0; --list.size) Count(left_over.emplace_back(routes_[list.first + list.size - 1]), -1);
    });
  }
}

}  // namespace edgemill::host
