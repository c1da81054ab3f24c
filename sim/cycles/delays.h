#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <vector>

namespace edgemill::sim::cycles {

// Of the engine's clock, since the board was powered up.
using Cycle = uint64_t;

constexpr Cycle kNever = UINT64_MAX;

// Items that each appear in a later cycle, in order.
template <typename Item>
class Delayed {
 public:
  void Push(Cycle due, Item item = {}) {
    if (items_.empty()) first_due_ = due;
    items_.emplace_back(due, item);
  }
  bool Has(Cycle now) const { return first_due_ <= now; }
  const Item& Front() const { return items_.front().second; }
  Item Pop() {
    const Item item = Front();
    items_.pop_front();
    first_due_ = items_.empty() ? kNever : items_.front().first;
    return item;
  }
  // Whether or not they have appeared.
  size_t Size() const { return items_.size(); }

 private:
  std::deque<std::pair<Cycle, Item>> items_;
  Cycle first_due_ = kNever;
};

struct Pulse {};

// em_barrier. It opens in the cycle after the last member's pulse.
class Barrier {
 public:
  explicit Barrier(uint32_t members) : members_(members) {}

  void Arrive(uint32_t member, Cycle pulse) { members_[member].Push(pulse + 1); }
  bool Passes(Cycle now) {
    if (!std::ranges::all_of(members_, [&](const Delayed<Pulse>& member) { return member.Has(now); })) return false;
    for (Delayed<Pulse>& member : members_) member.Pop();
    return true;
  }

 private:
  std::vector<Delayed<Pulse>> members_;
};

}  // namespace edgemill::sim::cycles
