#include "ir/itinerary.h"

#include <algorithm>

namespace edgemill::ir {

void Itinerary::Add(const Block& block, const std::vector<Around>& loops) {
  for (const Statement& statement : block) {
    if (const auto* sweep = std::get_if<Sweep>(&statement.action)) stops_.push_back({sweep, sweep->where, loops});
    if (const auto* errand = std::get_if<Errand>(&statement.action)) stops_.push_back({nullptr, errand->where, loops});
    if (const auto* loop = std::get_if<Loop>(&statement.action)) {
      std::vector<Around> inner = loops;
      inner.push_back({loop, static_cast<uint32_t>(stops_.size())});
      Add(loop->body, inner);
    }
  }
}

uint32_t Itinerary::StopOf(const Sweep& sweep) const {
  return static_cast<uint32_t>(std::ranges::find(stops_, &sweep, &Stop::sweep) - stops_.begin());
}

Position Itinerary::PositionOf(uint32_t stop, const std::function<Bits(VariableId)>& value_of) const {
  Position position;
  for (const auto& [loop, first_stop] : stops_.at(stop).loops)
    position.insert(position.end(), {first_stop, value_of(loop->counter)});
  position.push_back(stop);
  return position;
}

}  // namespace edgemill::ir
