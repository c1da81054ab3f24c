#pragma once

#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <vector>

#include "ir/cores/core_table.h"

namespace edgemill::ir {

// Builds a graph of cores, folding constants and sharing equal cores. It never reads past a core to that core's
// operands, so every path through a kernel's node passes through that node's core.
class CoreBuilder {
 public:
  // New cores are made for this node.
  void BeginNode(NodeId origin);
  // Gives a role to a core made for the current node. `role` must outlive the core.
  CoreId Call(std::string_view role, CoreId id);

  int Width(CoreId id) const { return cores_[id].width; }
  // The width without the top bits that are known to be zero.
  int SignificantBits(CoreId id) const { return significant_bits_[id]; }
  std::optional<WideBits> ConstantOf(CoreId id) const;
  // The logarithm of a constant power of two.
  std::optional<int> Log2Of(CoreId id) const;

  CoreId Make(CoreKind kind, int width, const std::vector<CoreId>& operands, WideBits immediate = 0);

  CoreId Constant(int width, WideBits bits) { return Make(CoreKind::kConstant, width, {}, bits & WideMask(width)); }
  CoreId ConstantLike(CoreId id, WideBits bits) { return Constant(Width(id), bits); }
  CoreId Slice(CoreId id, int low, int width) { return Make(CoreKind::kSlice, width, {id}, low); }
  CoreId TopBit(CoreId id) { return Slice(id, Width(id) - 1, 1); }
  CoreId Concat(CoreId high, CoreId low) { return Make(CoreKind::kConcat, Width(high) + Width(low), {high, low}); }
  CoreId Replicate(CoreId bit, int width) { return Make(CoreKind::kReplicate, width, {bit}); }
  CoreId Not(CoreId id) { return Make(CoreKind::kNot, Width(id), {id}); }
  CoreId Any(CoreId id) { return Make(CoreKind::kAny, 1, {id}); }
  CoreId Select(CoreId condition, CoreId yes, CoreId no) {
    return Make(CoreKind::kSelect, Width(yes), {condition, yes, no});
  }
  // An operation whose result is as wide as its first operand.
  CoreId Binary(CoreKind kind, CoreId a, CoreId b) { return Make(kind, Width(a), {a, b}); }
  CoreId Compare(CoreKind kind, CoreId a, CoreId b) { return Make(kind, 1, {a, b}); }

  // Truncates or extends.
  CoreId Resize(CoreId id, int width, bool is_signed = false);
  // Drops the top bits that are known to be zero.
  CoreId Trim(CoreId id);
  // Multiplies by 2^power and rounds down, growing or shrinking to hold the result.
  CoreId Scale(CoreId id, int power, bool is_signed = false);

  // The cores that the table of operations gives a node that is no leaf; a constant, if all its operands are.
  CoreId Expand(const Expressions& expressions, const Node& node, std::array<CoreId, 3> operands);

  std::vector<Core> Take() { return std::move(cores_); }

 private:
  std::optional<CoreId> Simplify(const Core& core);
  std::optional<CoreId> SimplifyBinary(const Core& core);
  std::optional<WideBits> Fold(const Core& core) const;
  int BoundSignificantBits(const Core& core) const;

  std::vector<Core> cores_;
  std::vector<int> significant_bits_;
  std::map<std::tuple<CoreKind, int, std::vector<CoreId>, WideBits>, CoreId> shared_;
  NodeId origin_{};
  CoreId first_of_node_ = 0;
};

// The results, and every core that they depend on.
std::set<CoreId> LiveCores(std::span<const Core> cores, std::set<CoreId> results);

// What an operation's cores are built on: its node's types and operation, and the cores that give its operands.
struct Operands : Typing {
  Op op{};
  CoreId a = 0;
  CoreId b = 0;
  CoreId c = 0;
};

}  // namespace edgemill::ir
