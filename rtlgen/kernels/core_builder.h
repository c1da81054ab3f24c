#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "ir/dataflow/core.h"

namespace edgemill::rtlgen {

// Builds a graph of cores, folding constants and sharing equal cores. It never reads past a core to that core's
// operands, so every path through a kernel's node passes through that node's core.
class CoreBuilder {
 public:
  // New cores are made for this node.
  void BeginNode(ir::NodeId origin);
  // Gives a role to a core made for the current node. `role` must outlive the core.
  ir::CoreId Call(std::string_view role, ir::CoreId id);

  int Width(ir::CoreId id) const { return cores_[id].width; }
  // The width without the top bits that are known to be zero.
  int SignificantBits(ir::CoreId id) const { return significant_bits_[id]; }
  std::optional<ir::WideBits> ConstantOf(ir::CoreId id) const;
  // The logarithm of a constant power of two.
  std::optional<int> Log2Of(ir::CoreId id) const;

  ir::CoreId Make(ir::CoreKind kind, int width, const std::vector<ir::CoreId>& operands, ir::WideBits immediate = 0);

  ir::CoreId Constant(int width, ir::WideBits bits) {
    return Make(ir::CoreKind::kConstant, width, {}, bits & ir::WideMask(width));
  }
  ir::CoreId ConstantLike(ir::CoreId id, ir::WideBits bits) { return Constant(Width(id), bits); }
  ir::CoreId Slice(ir::CoreId id, int low, int width) { return Make(ir::CoreKind::kSlice, width, {id}, low); }
  ir::CoreId TopBit(ir::CoreId id) { return Slice(id, Width(id) - 1, 1); }
  ir::CoreId Concat(ir::CoreId high, ir::CoreId low) {
    return Make(ir::CoreKind::kConcat, Width(high) + Width(low), {high, low});
  }
  ir::CoreId Replicate(ir::CoreId bit, int width) { return Make(ir::CoreKind::kReplicate, width, {bit}); }
  ir::CoreId Not(ir::CoreId id) { return Make(ir::CoreKind::kNot, Width(id), {id}); }
  ir::CoreId Any(ir::CoreId id) { return Make(ir::CoreKind::kAny, 1, {id}); }
  ir::CoreId Select(ir::CoreId condition, ir::CoreId yes, ir::CoreId no) {
    return Make(ir::CoreKind::kSelect, Width(yes), {condition, yes, no});
  }
  // An operation whose result is as wide as its first operand.
  ir::CoreId Binary(ir::CoreKind kind, ir::CoreId a, ir::CoreId b) { return Make(kind, Width(a), {a, b}); }
  ir::CoreId Compare(ir::CoreKind kind, ir::CoreId a, ir::CoreId b) { return Make(kind, 1, {a, b}); }

  // Truncates or extends.
  ir::CoreId Resize(ir::CoreId id, int width, bool is_signed = false);
  // Drops the top bits that are known to be zero.
  ir::CoreId Trim(ir::CoreId id);
  // Multiplies by 2^power and rounds down, growing or shrinking to hold the result.
  ir::CoreId Scale(ir::CoreId id, int power, bool is_signed = false);

  std::vector<ir::Core> Take() { return std::move(cores_); }

 private:
  std::optional<ir::CoreId> Simplify(const ir::Core& core);
  std::optional<ir::CoreId> SimplifyBinary(const ir::Core& core);
  std::optional<ir::WideBits> Fold(const ir::Core& core) const;
  int BoundSignificantBits(const ir::Core& core) const;

  std::vector<ir::Core> cores_;
  std::vector<int> significant_bits_;
  std::map<std::tuple<ir::CoreKind, int, std::vector<ir::CoreId>, ir::WideBits>, ir::CoreId> shared_;
  ir::NodeId origin_{};
  ir::CoreId first_of_node_ = 0;
};

}  // namespace edgemill::rtlgen
