#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "ir/passes/describe.h"
#include "ir/passes/edit.h"
#include "ir/passes/passes.h"
#include "ir/walk.h"

namespace edgemill::ir::passes {
namespace {

__extension__ using Wide = unsigned __int128;

int WidthOf(Bits bound) { return std::max(1, static_cast<int>(std::bit_width(bound))); }

// The narrower type that holds 0 to `bound`, if a value of `type` is known to stay there.
std::optional<Type> Narrower(Type type, Bits bound) {
  return IsInteger(type) && WidthOf(bound) < type.bits ? std::optional(UIntType(WidthOf(bound))) : std::nullopt;
}

// Whether the operation on non-negative integers sets no bit above its operands' highest.
bool KeepsWidth(Op op) { return op == Op::kMin || op == Op::kMax || op == Op::kAnd || op == Op::kOr || op == Op::kXor; }

// The operation of a one-field reduction that cannot outgrow its terms and identity.
std::optional<Op> WidthKeepingOp(const Expressions& expressions, const Reducer& reducer) {
  const Node& combine = expressions[reducer.combine[0]];
  if (reducer.combine.size() != 1 || !KeepsWidth(combine.op)) return std::nullopt;
  return CombinesOnlyItself(expressions, combine, 0) ? std::optional(combine.op) : std::nullopt;
}

// Upper bounds on values' bits, read as unsigned, so an Int below its sign bit is known not to be negative.
class Bounds {
 public:
  explicit Bounds(Program& program)
      : expressions_(program.expressions),
        properties_(program.properties.size()),
        variables_(program.variables.size()) {
    for (PropertyId id = 0; id < properties_.size(); ++id) {
      const Property& property = program.properties[id];
      if (property.source != Property::Source::kExpression || !property.IsOnChip())
        properties_[id] = Mask(property.type.bits);
    }
    for (const Loop* loop : Loops(program)) {
      variables_[loop->counter] =
          (loop->count ? ConstantOf(expressions_, *loop->count) : std::nullopt).value_or(Mask(32));
    }
    while (std::exchange(grew_, false)) {
      for (PropertyId id = 0; id < properties_.size(); ++id) {
        if (HasInitial(program.properties[id])) Grow(properties_[id], Of(program.properties[id].initial));
      }
      ForEachStatement(program.body, [&](const Statement& statement) { Spread(statement); });
    }
  }

  Bits OfProperty(PropertyId id) const { return properties_[id]; }

  std::map<NodeId, Bits> OfCone(NodeId root, const Sweep* sweep) const {
    std::map<NodeId, Bits> bounds;
    for (const NodeId id : expressions_.Cone({&root, 1})) {
      const Node& node = expressions_[id];
      const Wide bound = Arity(node.op) == 0 ? OfLeaf(node, sweep) : OfOperation(node, bounds);
      bounds[id] = bound <= Largest(node.type) ? static_cast<Bits>(bound) : Mask(node.type.bits);
    }
    return bounds;
  }

  template <typename Reduction>
  Bits OfReduction(const Reduction& reduction, const Sweep* sweep) const {
    if (!WidthKeepingOp(expressions_, reduction.reducer)) return Mask(64);
    return Mask(WidthOf(Of(reduction.terms[0], sweep) | reduction.reducer.identity[0]));
  }

 private:
  Bits Of(NodeId root, const Sweep* sweep = nullptr) const { return OfCone(root, sweep).at(root); }

  // Whole bits at a time, so that a value that counts up settles quickly.
  void Grow(Bits& bound, Bits value) {
    if (value <= bound) return;
    bound = Mask(WidthOf(value));
    grew_ = true;
  }

  void Spread(const Statement& statement) {
    if (const auto* errand = std::get_if<Errand>(&statement.action)) {
      for (const PropertyId target : errand->targets) Grow(properties_[target], Mask(64));
      if (const auto* fetch = std::get_if<FetchEntry>(&errand->kind)) Grow(variables_[fetch->variable], Mask(64));
    }
    if (const auto* assign = std::get_if<Assign>(&statement.action))
      Grow(variables_[assign->variable], Of(assign->value));
    const auto* sweep = std::get_if<Sweep>(&statement.action);
    if (sweep == nullptr) return;
    for (const Update& update : sweep->updates) Grow(properties_[update.property], Of(update.value, sweep));
    for (const GlobalReduction& reduction : sweep->global_reductions) {
      for (const VariableId target : reduction.targets) Grow(variables_[target], OfReduction(reduction, sweep));
    }
  }

  Bits OfLeaf(const Node& leaf, const Sweep* sweep) const {
    if (leaf.type.kind == Kind::kFloat) return Mask(64);
    switch (leaf.op) {
      case Op::kConstant: return leaf.index;
      case Op::kVariable: return variables_[leaf.index];
      case Op::kOwnProperty:
      case Op::kNeighborProperty: return properties_[leaf.index];
      case Op::kReduced: return OfReduction(sweep->edge_reductions[leaf.index], sweep);
      default: return Mask(64);
    }
  }

  Wide OfOperation(const Node& node, const std::map<NodeId, Bits>& bounds) const {
    constexpr Wide kUnknown = ~Wide{0};
    if (!IsInteger(node.type)) return kUnknown;
    const Type type = expressions_[node.operands[0]].type;
    const Wide a = bounds.at(node.operands[0]);
    const Wide b = Arity(node.op) > 1 ? bounds.at(node.operands[1]) : 0;
    if (node.op == Op::kSelect) return std::max<Wide>(b, bounds.at(node.operands[2]));
    if (node.op == Op::kAnd) return std::min(a, b);
    const bool is_shift = node.op == Op::kShiftRight || node.op == Op::kShiftLeft;
    if ((!IsInteger(type) && type != kBool) || a > Largest(type) || (b > Largest(type) && !is_shift)) return kUnknown;
    const Bits known = Arity(node.op) > 1 ? ConstantOf(expressions_, node.operands[1]).value_or(0) : 0;
    switch (node.op) {
      case Op::kAdd:
      case Op::kSaturatingAdd: return a + b;
      case Op::kMultiply:
      case Op::kSaturatingMultiply: return a * b;
      case Op::kDivide: return known != 0 ? a / known : kUnknown;
      case Op::kRemainder: return known != 0 ? std::min<Wide>(a, known - 1) : a;
      case Op::kMin: return std::min(a, b);
      case Op::kMax: return std::max(a, b);
      case Op::kOr:
      case Op::kXor: return Mask(WidthOf(static_cast<Bits>(a | b)));
      case Op::kShiftLeft: return b < 64 ? a << b : kUnknown;
      case Op::kShiftRight: return a >> std::min<Bits>(known, 64);
      case Op::kCast:
      case Op::kSaturatingCast: return a;
      default: return kUnknown;
    }
  }

  const Expressions& expressions_;
  std::vector<Bits> properties_;
  std::vector<Bits> variables_;
  bool grew_ = true;
};

// Whether the result is the same in any unsigned type that holds both it and the operands.
bool SurvivesNarrowing(Op op) {
  return KeepsWidth(op) || op == Op::kAdd || op == Op::kMultiply || op == Op::kSaturatingAdd ||
         op == Op::kSaturatingMultiply || op == Op::kDivide || op == Op::kRemainder || op == Op::kEqual ||
         op == Op::kLess || op == Op::kLessEqual || op == Op::kSelect;
}

class Narrowing {
 public:
  explicit Narrowing(const Pass& pass)
      : pass_(pass), program_(pass.program), expressions_(pass.program.expressions), bounds_(pass.program) {}

  void Run() {
    ForEachSweep(program_.body, [&](Sweep& sweep) {
      for (size_t i = 0; i < sweep.edge_reductions.size(); ++i) NarrowReduction(sweep, i);
    });
    ReplaceRoots(program_, [&](NodeId root, const Sweep* sweep) { return NarrowOperations(root, sweep); });
    const size_t properties = program_.properties.size();
    for (PropertyId id = 0; id < properties; ++id) NarrowProperty(id);
  }

 private:
  NodeId NarrowOperations(NodeId root, const Sweep* sweep) {
    const SourceLine loop = sweep != nullptr ? sweep->where : SourceLine{};
    const std::map<NodeId, Bits> bounds = bounds_.OfCone(root, sweep);
    return Rewrite(expressions_, root, [&](Node node, NodeId old) -> std::optional<NodeId> {
      if (!SurvivesNarrowing(node.op)) return std::nullopt;
      const int first = node.op == Op::kSelect ? 1 : 0;
      const Node source = expressions_[old];
      const Type wide = expressions_[source.operands[first]].type;
      const auto narrow =
          Narrower(wide, bounds.at(old) | bounds.at(source.operands[first]) | bounds.at(source.operands[first + 1]));
      if (!narrow) return std::nullopt;
      for (const int i : {first, first + 1}) node.operands[i] = CastTo(expressions_, node.operands[i], *narrow);
      if (node.type == wide) node.type = *narrow;
      pass_.Note(loop, fmt::format("narrowed {} from {} to {} bits", Describe(program_, old), wide.bits, narrow->bits));
      return CastTo(expressions_, expressions_.Intern(node), source.type);
    });
  }

  void NarrowReduction(Sweep& sweep, size_t index) {
    EdgeReduction& reduction = sweep.edge_reductions[index];
    const Type wide = expressions_[reduction.terms[0]].type;
    const std::optional<Type> narrow = Narrower(wide, bounds_.OfReduction(reduction, &sweep));
    if (!narrow) return;
    const std::array<NodeId, 3> sides{expressions_.Leaf(Op::kLeft, *narrow), expressions_.Leaf(Op::kRight, *narrow)};
    const Op op = *WidthKeepingOp(expressions_, reduction.reducer);
    reduction.reducer.combine[0] = expressions_.Apply(op, *narrow, sides, reduction.where);
    reduction.terms[0] = CastTo(expressions_, reduction.terms[0], *narrow);
    const Values widened{{index, CastTo(expressions_, expressions_.Leaf(Op::kReduced, *narrow, index), wide)}};
    ForEachRoot(sweep, [&](NodeId& root, Level) { root = Substitute(expressions_, root, Op::kReduced, widened); });
    pass_.Note(sweep.where, fmt::format("narrowed the reduction at {} from {} to {} bits", ToString(reduction.where),
                                        wide.bits, narrow->bits));
  }

  void NarrowProperty(PropertyId id) {
    const Property wide = program_.properties[id];
    const std::optional<Type> narrow = Narrower(wide.type, bounds_.OfProperty(id));
    if (!narrow || wide.is_output || !ReadsOf(expressions_, program_.body).HasProperty(id)) return;
    const NodeId initial = CastTo(expressions_, wide.initial, *narrow);
    ReplaceProperty(program_, program_.body, id,
                    AddProperty(program_, wide.name + "_narrow", *narrow, wide.where, initial));
    pass_.Note({}, fmt::format("stores {} in {} bits, not {}", wide.name, narrow->bits, wide.type.bits));
  }

  const Pass& pass_;
  Program& program_;
  Expressions& expressions_;
  Bounds bounds_;
};

}  // namespace

void Narrow(const Pass& pass) { Narrowing(pass).Run(); }

}  // namespace edgemill::ir::passes
