#include "ir/cores/core_builder.h"

#include <algorithm>
#include <array>
#include <bit>

#include "ir/evaluate.h"

namespace edgemill::ir {
namespace {

using enum CoreKind;

int BitWidth(WideBits bits) {
  const auto high = static_cast<Bits>(bits >> 64);
  return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<Bits>(bits));
}

}  // namespace

void CoreBuilder::BeginNode(NodeId origin) {
  origin_ = origin;
  first_of_node_ = cores_.size();
}

CoreId CoreBuilder::Call(std::string_view role, CoreId id) {
  if (id >= first_of_node_) cores_[id].role = role;
  return id;
}

std::optional<WideBits> CoreBuilder::ConstantOf(CoreId id) const {
  if (cores_[id].kind != kConstant) return std::nullopt;
  return cores_[id].immediate;
}

std::optional<int> CoreBuilder::Log2Of(CoreId id) const {
  const WideBits bits = ConstantOf(id).value_or(0);
  if (bits == 0 || (bits & (bits - 1)) != 0) return std::nullopt;
  return BitWidth(bits) - 1;
}

CoreId CoreBuilder::Make(CoreKind kind, int width, const std::vector<CoreId>& operands, WideBits immediate) {
  Core core{.kind = kind, .width = width, .immediate = immediate, .origin = origin_, .role = Info(kind).role};
  for (const CoreId operand : operands) core.operands.push_back({operand});
  if (const auto simpler = Simplify(core)) return *simpler;
  const auto [entry, is_new] = shared_.try_emplace({kind, width, operands, immediate}, cores_.size());
  if (is_new) {
    significant_bits_.push_back(BoundSignificantBits(core));
    cores_.push_back(std::move(core));
  }
  return entry->second;
}

CoreId CoreBuilder::Resize(CoreId id, int width, bool is_signed) {
  const int extra = width - Width(id);
  if (extra <= 0) return Slice(id, 0, width);
  return Concat(is_signed ? Replicate(Call("sign", TopBit(id)), extra) : Constant(extra, 0), id);
}

CoreId CoreBuilder::Trim(CoreId id) { return Slice(id, 0, std::max(SignificantBits(id), 1)); }

CoreId CoreBuilder::Scale(CoreId id, int power, bool is_signed) {
  if (power > 0) return Concat(id, Constant(power, 0));
  if (-power < Width(id)) return Slice(id, -power, Width(id) + power);
  return is_signed ? TopBit(id) : Constant(1, 0);
}

CoreId CoreBuilder::Expand(const Expressions& expressions, const Node& node, std::array<CoreId, 3> operands) {
  std::array<Bits, 3> constants{};
  bool all_constant = true;
  for (int i = 0; i < Arity(node.op); ++i) {
    all_constant = all_constant && ConstantOf(operands[i]);
    constants[i] = static_cast<Bits>(ConstantOf(operands[i]).value_or(0));
  }
  if (all_constant) return Constant(node.type.bits, EvaluateOp(expressions, node, constants));
  const Typing types = expressions.TypingOf(node);
  return Info(node.op).FormFor(types).cores(*this, {types, node.op, operands[0], operands[1], operands[2]});
}

std::optional<CoreId> CoreBuilder::Simplify(const Core& core) {
  if (core.operands.empty() || IsUnit(core.kind)) return std::nullopt;
  if (const auto bits = Fold(core)) return Constant(core.width, *bits);
  if (BoundSignificantBits(core) == 0) return Constant(core.width, 0);
  const CoreId first = core.operands[0].core;
  if (core.kind == kSlice || core.kind == kReplicate || core.kind == kAny) {
    if (Width(first) == core.width) return first;
  } else if (core.kind == kSelect) {
    if (const auto condition = ConstantOf(first)) return core.operands[*condition != 0 ? 1 : 2].core;
    if (core.operands[1].core == core.operands[2].core) return core.operands[1].core;
  } else if (core.operands.size() == 2) {
    return SimplifyBinary(core);
  }
  return std::nullopt;
}

std::optional<CoreId> CoreBuilder::SimplifyBinary(const Core& core) {
  const CoreId a = core.operands[0].core;
  const CoreId b = core.operands[1].core;
  const auto is_zero = [&](CoreId id) { return ConstantOf(id) == WideBits{0}; };
  const auto is_ones = [&](CoreId id) { return ConstantOf(id) == WideMask(Width(id)); };
  // Bounds of an unsigned operand.
  const auto least = [&](CoreId id) { return ConstantOf(id).value_or(0); };
  const auto most = [&](CoreId id) { return ConstantOf(id).value_or(WideMask(SignificantBits(id))); };
  switch (core.kind) {
    case kAnd:
      if (a == b || is_ones(b)) return a;
      if (is_ones(a)) return b;
      break;
    case kOr:
      if (a == b || is_zero(b) || is_ones(a)) return a;
      if (is_zero(a) || is_ones(b)) return b;
      break;
    case kXor:
    case kAdd:
    case kSubtract:
      if (a == b && core.kind != kAdd) return Constant(core.width, 0);
      if (is_zero(b)) return a;
      if (is_zero(a) && core.kind != kSubtract) return b;
      break;
    case kLess:
    case kLessSigned:
      if (a == b || (core.kind == kLess && least(a) >= most(b))) return Constant(1, 0);
      if (core.kind == kLess && most(a) < least(b)) return Constant(1, 1);
      break;
    case kEqual:
    case kLessEqual:
    case kLessEqualSigned:
      if (a == b || (core.kind == kLessEqual && most(a) <= least(b))) return Constant(1, 1);
      if (core.kind == kLessEqual && least(a) > most(b)) return Constant(1, 0);
      break;
    default: break;
  }
  return std::nullopt;
}

// Only what an expansion can apply to constants alone: an operation on nothing but constants is never expanded.
std::optional<WideBits> CoreBuilder::Fold(const Core& core) const {
  std::array<WideBits, 3> values{};
  for (size_t i = 0; i < core.operands.size(); ++i) {
    const auto bits = ConstantOf(core.operands[i].core);
    if (!bits) return std::nullopt;
    values[i] = *bits;
  }
  const WideBits a = values[0];
  const WideBits b = values[1];
  switch (core.kind) {
    case kSlice: return a >> core.immediate;
    case kConcat: return a << Width(core.operands[1].core) | b;
    case kReplicate: return -a;
    case kNot: return ~a;
    case kAnd: return a & b;
    case kOr: return a | b;
    case kXor: return a ^ b;
    case kAdd: return a + b;
    case kSubtract: return a - b;
    case kAny: return a != 0;
    case kEqual: return a == b;
    case kLess: return a < b;
    default: return std::nullopt;
  }
}

int CoreBuilder::BoundSignificantBits(const Core& core) const {
  const auto of = [&](size_t operand) { return SignificantBits(core.operands[operand].core); };
  switch (core.kind) {
    case kConstant: return BitWidth(core.immediate);
    case kSlice: return std::clamp(of(0) - static_cast<int>(core.immediate), 0, core.width);
    case kConcat: return of(0) == 0 ? of(1) : of(0) + Width(core.operands[1].core);
    case kAnd: return std::min(of(0), of(1));
    case kAdd: return std::min(std::max(of(0), of(1)) + 1, core.width);
    case kSelect: return std::max(of(1), of(2));
    case kShiftLeft:
    case kShiftRightSigned: return of(0) == 0 ? 0 : core.width;
    case kShiftRight: return of(0);
    default: return core.width;
  }
}

std::set<CoreId> LiveCores(std::span<const Core> cores, std::set<CoreId> results) {
  for (CoreId id = cores.size(); id-- > 0;) {
    if (!results.contains(id)) continue;
    for (const Tap& operand : cores[id].operands) results.insert(operand.core);
  }
  return results;
}

}  // namespace edgemill::ir
