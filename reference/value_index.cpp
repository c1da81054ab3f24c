#include "reference/value_index.h"

namespace edgemill::reference {

std::vector<uint32_t> ValueIndex::Between(ir::Bits a, ir::Bits b) {
  Refresh();
  const Entry low{std::min(a ^ sign_, b ^ sign_), 0};
  const ir::Bits high = std::max(a ^ sign_, b ^ sign_);
  std::vector<uint32_t> vertices;
  const auto collect = [&](auto entry, auto end) {
    for (; entry != end && entry->first <= high; ++entry) vertices.push_back(entry->second);
  };
  collect(std::ranges::lower_bound(sorted_, low), sorted_.end());
  collect(later_.lower_bound(low), later_.end());
  return vertices;
}

void ValueIndex::Refresh() {
  const std::vector<ir::Bits>& values = property_->bits;
  if (const auto changed = property_->changes.Since(seen_)) {
    for (const uint32_t vertex : *changed) later_.emplace(values[vertex] ^ sign_, vertex);
  } else {
    later_.clear();
    sorted_.resize(values.size());
    for (uint32_t vertex = 0; vertex < values.size(); ++vertex) sorted_[vertex] = {values[vertex] ^ sign_, vertex};
    std::ranges::stable_sort(sorted_, {}, &Entry::first);
  }
  seen_ = property_->changes.Now();
}

}  // namespace edgemill::reference
