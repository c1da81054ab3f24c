#pragma once

#include <set>
#include <utility>
#include <vector>

#include "reference/state.h"

namespace edgemill::reference {

// Finds vertices by their value of one property, which is not a float.
class ValueIndex {
 public:
  ValueIndex(const Stored& property, ir::Type type) : property_(&property), sign_(ir::Smallest(type)) {}

  // Those whose value is `a`, `b` or between them. It may also give some whose value once was.
  std::vector<uint32_t> Between(ir::Bits a, ir::Bits b);

 private:
  using Entry = std::pair<ir::Bits, uint32_t>;  // A value with its sign flipped, so that it sorts; and its vertex.

  void Refresh();

  const Stored* property_;
  ir::Bits sign_;
  std::vector<Entry> sorted_;  // Every vertex, as of the last change that the log could not list.
  std::set<Entry> later_;
  ChangeLog::Mark seen_ = 0;
};

}  // namespace edgemill::reference
