#pragma once

#include <set>

#include "rtlgen/frontier/trips.h"

namespace edgemill::rtlgen {

// Finds the floats that are never NaN, or never below zero, anywhere in a loop, and the integers that are only ever 0
// or 1. Few laws hold of NaN, or of a sum that may wrap.
class ValueRanges : Logic {
 public:
  explicit ValueRanges(const Trips& trips);

  // Any that the loop can meet.
  SymbolicVertex AnyVertex() const;
  NodeList AnyTotal(size_t position) const;

 private:
  enum class Range : uint8_t { kNumber, kFromZero, kZeroOrOne };
  using Ranges = std::map<uint32_t, std::set<Range>>;  // By property, or by field.

  ir::NodeId Lies(ir::NodeId value, Range range) const;
  ir::NodeId Confined(ir::NodeId value, const std::set<Range>& ranges) const;
  // Drops the ranges that one of the values may leave, and says whether there were any.
  bool Refute(Ranges& ranges, const auto& values) const;
  bool RefuteBy(size_t position, const ir::Sweep& sweep);

  const Trips& trips_;
  Ranges properties_;
  std::map<size_t, Ranges> totals_;  // By position.
};

}  // namespace edgemill::rtlgen
