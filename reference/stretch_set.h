#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "reference/column.h"

namespace edgemill::reference {

// Consecutive vertices within one block.
struct Stretch {
  uint32_t first = 0;
  uint32_t rows = 0;
};

// Covers the vertices added to it with at most one stretch a block.
class StretchSet {
 public:
  explicit StretchSet(uint32_t blocks) : stretches_(blocks) {}

  uint32_t Rows() const { return rows_; }

  void Add(Stretch stretch) {
    Stretch& held = stretches_[stretch.first / kBlockRows];
    if (held.rows == 0) {
      blocks_.push_back(stretch.first / kBlockRows);
      held.first = stretch.first;
    }
    const uint32_t first = std::min(held.first, stretch.first);
    const uint32_t rows = std::max(held.first + held.rows, stretch.first + stretch.rows) - first;
    rows_ += rows - held.rows;
    held = {first, rows};
  }

  // Gives the stretches in ascending order, and leaves none.
  std::vector<Stretch> Take() {
    std::ranges::sort(blocks_);
    std::vector<Stretch> taken;
    taken.reserve(blocks_.size());
    for (const uint32_t block : blocks_) taken.push_back(std::exchange(stretches_[block], {}));
    blocks_.clear();
    rows_ = 0;
    return taken;
  }

 private:
  std::vector<Stretch> stretches_;  // By block.
  std::vector<uint32_t> blocks_;    // Those whose stretch is not empty.
  uint32_t rows_ = 0;
};

}  // namespace edgemill::reference
