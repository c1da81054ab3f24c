#include "tests/ir/random_program.h"

#include <bit>
#include <random>
#include <set>

#include "ir/value_text.h"

namespace edgemill::test {
namespace {

using namespace ir;

constexpr Type kCount = UIntType(32);
const std::vector<Type> kNumbers{UIntType(5),     UIntType(16),      kCount,      UIntType(41),
                                 UIntType(64),    IntType(12),       IntType(64), kFloat32,
                                 FixedType(6, 5), FixedType(20, 30), kFloat32};

class Generator {
 public:
  explicit Generator(uint64_t seed) : random_(seed), expressions_(program_.expressions) {
    // Few types in one program, so that its values meet.
    types_ = {Pick(kNumbers), Pick(kNumbers), Pick(std::vector{kBool, kCount, kFloat32, kVertex})};
  }

  ir::Program Make() {
    program_.name = "random";
    program_.weight = {UIntType(5)};
    for (int i = 0; i < 2; ++i) {
      const Type type = Pick(types_);
      program_.parameters.push_back({.name = "p" + std::to_string(i), .type = type, .default_values = {Literal(type)}});
      scalars_.push_back(expressions_.Leaf(Op::kParameter, type, i));
    }
    scalars_.push_back(expressions_.Leaf(Op::kVertexCount, kCount));
    for (int i = 0; i < 6; ++i) AddProperty();
    for (int i = 0; i < 4; ++i) assignable_.push_back(AddVariable(Pick(types_)));
    program_.body = MakeBlock(0);
    return program_;
  }

 private:
  using Leaves = std::vector<NodeId>;

  uint32_t Below(size_t end) { return static_cast<uint32_t>(random_() % end); }
  bool OneIn(size_t odds) { return Below(odds) == 0; }
  template <typename T>
  T Pick(const std::vector<T>& choices) {
    return choices[Below(choices.size())];
  }
  SourceLine Line() { return {"random.cpp", ++lines_}; }
  NodeId Apply(Op op, Type type, std::array<NodeId, 3> operands) {
    return expressions_.Apply(op, type, operands, Line());
  }

  Bits Literal(Type type) {
    if (type == kVertex) return OneIn(3) ? kNoVertex : Below(4);
    if (OneIn(8)) return Pick(std::vector<Bits>{Largest(type), Smallest(type), random_() & Mask(type.bits)});
    return FromDouble(type, Pick(std::vector<double>{0, 1, 1, 2, 3, 4, 7, 10, -1, -4, -3, 0.5, 0.3})).value_or(1);
  }

  NodeId Convert(NodeId value, Type to) {
    const Type from = expressions_[value].type;
    if (from == to) return value;
    if (from == kVertex) return Convert(Apply(OneIn(2) ? Op::kHash : Op::kReinterpret, kCount, {value}), to);
    if (to == kVertex) return Apply(Op::kReinterpret, to, {Convert(value, kCount)});
    if (to == kBool) return Apply(Op::kLess, to, {expressions_.Constant(from, Literal(from)), value});
    return Apply(OneIn(5) ? Op::kSaturatingCast : Op::kCast, to, {value});
  }

  static std::vector<Op> OpsFor(Type type) {
    if (type == kBool) return {Op::kAnd, Op::kOr, Op::kXor, Op::kNot, Op::kLess, Op::kLessEqual, Op::kEqual};
    if (type == kVertex) return {Op::kMin, Op::kMax, Op::kSelect};
    std::vector ops{Op::kAdd, Op::kAdd, Op::kSubtract, Op::kMultiply, Op::kMultiply, Op::kDivide, Op::kDivide,
                    Op::kMin, Op::kMax, Op::kSelect,   Op::kNegate,   Op::kAbs,      Op::kSqrt,   Op::kCast};
    if (type == kFloat32) return ops;
    ops.insert(ops.end(), {Op::kRemainder, Op::kRemainder, Op::kSaturatingAdd, Op::kSaturatingSubtract,
                           Op::kSaturatingMultiply, Op::kShiftLeft, Op::kShiftRight});
    if (type.kind != Kind::kFixed)
      ops.insert(ops.end(), {Op::kAnd, Op::kOr, Op::kXor, Op::kNot, Op::kPopCount, Op::kSlice});
    return ops;
  }

  NodeId Value(Type type, const Leaves& leaves, int depth = 3) {
    if (depth == 0 || OneIn(5)) return Convert(Pick(leaves), type);
    const auto operand = [&](Type of) { return Value(of, leaves, depth - 1); };
    const auto or_constant = [&](Type of) { return OneIn(2) ? expressions_.Constant(of, Literal(of)) : operand(of); };
    const Op op = Pick(OpsFor(type));
    const Type other = Pick(types_);
    switch (op) {
      case Op::kSelect: return Apply(op, type, {operand(kBool), or_constant(type), or_constant(type)});
      case Op::kLess:
      case Op::kLessEqual:
      case Op::kEqual: return Apply(op, type, {operand(other), or_constant(other)});
      case Op::kShiftLeft:
      case Op::kShiftRight: return Apply(op, type, {operand(type), or_constant(UIntType(5))});
      case Op::kCast: return Convert(operand(OneIn(2) ? other : UIntType(5)), type);
      case Op::kPopCount: return Convert(Apply(op, UIntType(5), {operand(UIntType(16))}), type);
      case Op::kSlice: {
        const NodeId joined = Apply(Op::kConcat, UIntType(21), {operand(UIntType(5)), operand(UIntType(16))});
        return Convert(expressions_.Intern({.op = op, .type = UIntType(9), .operands = {joined}, .index = Below(12)}),
                       type);
      }
      default: break;
    }
    if (Arity(op) == 1) return Apply(op, type, {operand(type)});
    return OneIn(6) ? Apply(op, type, {or_constant(type), operand(type)})
                    : Apply(op, type, {operand(type), or_constant(type)});
  }

  // A few of the leaves of one end of an edge, so that not every sweep depends on every other.
  Leaves EndLeaves(Op id, Op property) {
    Leaves leaves;
    if (OneIn(3) || program_.properties.empty()) leaves.push_back(expressions_.Leaf(id, kVertex));
    for (int i = 0; i < 2 && !program_.properties.empty(); ++i) {
      const PropertyId read = Below(program_.properties.size());
      leaves.push_back(expressions_.Leaf(property, program_.properties[read].type, read));
    }
    if (OneIn(2)) leaves.push_back(Pick(scalars_));
    return leaves;
  }

  void AddProperty() {
    const size_t id = program_.properties.size();
    ir::Property property{.name = "q" + std::to_string(id), .type = Pick(types_), .is_output = id == 3 || OneIn(3)};
    if (OneIn(6)) {
      property.type = kCount;
      property.source = OneIn(2) ? ir::Property::Source::kInDegree : ir::Property::Source::kOutDegree;
    } else if (OneIn(3)) {
      property.source = OneIn(3) ? ir::Property::Source::kInput : ir::Property::Source::kExpression;
      property.initial = expressions_.Constant(property.type, Literal(property.type));
    } else {
      property.initial = Value(property.type, EndLeaves(Op::kOwnId, Op::kOwnProperty), 2);
    }
    program_.properties.push_back(property);
  }

  VariableId AddVariable(Type type) {
    const auto id = static_cast<VariableId>(program_.variables.size());
    program_.variables.push_back({.name = "x" + std::to_string(id), .type = type, .is_output = OneIn(3)});
    scalars_.push_back(expressions_.Leaf(Op::kVariable, type, id));
    return id;
  }

  // Field by field, or else an arg-min.
  Reducer MakeReducer(const std::vector<Type>& types) {
    Reducer reducer;
    const auto side = [&](Op op, size_t field) { return expressions_.Leaf(op, types[field], field); };
    for (size_t field = 0; field < types.size(); ++field) {
      const Type type = types[field];
      const Op op = type == kBool     ? Pick(std::vector{Op::kAnd, Op::kOr})
                    : type == kVertex ? Op::kMin
                                      : Pick(std::vector{Op::kAdd, Op::kAdd, Op::kMin, Op::kMax});
      reducer.combine.push_back(Apply(op, type, {side(Op::kLeft, field), side(Op::kRight, field)}));
      reducer.identity.push_back(op == Op::kMin || op == Op::kAnd ? Largest(type)
                                 : op == Op::kMax                 ? Smallest(type)
                                                                  : 0);
    }
    if (types.size() < 2 || types[0] == kBool || types[0] == kFloat32 || types[1] == kFloat32 || types[1] == kBool)
      return reducer;
    for (const size_t field : {0, 1}) {
      reducer.combine[field] = Apply(Op::kMin, types[field], {side(Op::kLeft, field), side(Op::kRight, field)});
      reducer.identity[field] = Largest(types[field]);
    }
    for (const auto& [wins, loses] : {std::pair{Op::kLeft, Op::kRight}, std::pair{Op::kRight, Op::kLeft}}) {
      const NodeId is_lower = Apply(Op::kLess, kBool, {side(wins, 0), side(loses, 0)});
      reducer.combine[1] = Apply(Op::kSelect, types[1], {is_lower, side(wins, 1), reducer.combine[1]});
    }
    return reducer;
  }

  EdgeReduction MakeEdgeReduction() {
    const std::vector<Type> types = OneIn(4) ? std::vector{Pick(types_), Pick(types_)} : std::vector{Pick(types_)};
    Leaves leaves = EndLeaves(Op::kNeighborId, Op::kNeighborProperty);
    if (OneIn(3)) {
      // Drawn first, since compilers evaluate a call's arguments in different orders.
      const Leaves own = EndLeaves(Op::kOwnId, Op::kOwnProperty);
      leaves.push_back(Value(Pick(types_), own, 2));
    }
    if (OneIn(4)) leaves.push_back(expressions_.Leaf(Op::kWeight, program_.weight->type));
    EdgeReduction reduction{.reducer = MakeReducer(types), .where = Line()};
    for (const Type type : types) reduction.terms.push_back(Value(type, leaves));
    return reduction;
  }

  void AddGlobalReductions(Sweep& sweep, const Leaves& leaves) {
    const VariableId first = Pick(assignable_);
    const VariableId second = Pick(assignable_);
    GlobalReduction reduction{.targets = {first}, .where = Line()};
    if (first != second && OneIn(3)) reduction.targets.push_back(second);
    std::vector<Type> types;
    for (const VariableId target : reduction.targets) types.push_back(program_.variables[target].type);
    for (const Type type : types) reduction.terms.push_back(Value(type, leaves));
    reduction.reducer = MakeReducer(types);
    sweep.global_reductions.push_back(reduction);
    if (first == second || types != std::vector{program_.variables[second].type}) return;
    reduction.targets = {second};
    sweep.global_reductions.push_back(reduction);
  }

  Sweep MakeSweep() {
    Sweep sweep{.direction = OneIn(3) ? static_cast<Direction>(Below(3)) : Direction::kIn, .where = Line()};
    if (OneIn(6)) sweep.fusion = {static_cast<FusionHints::Request>(Below(3)), OneIn(3)};
    Leaves leaves = EndLeaves(Op::kOwnId, Op::kOwnProperty);
    for (uint32_t i = 0, count = OneIn(2) ? 0 : 1 + Below(2); i < count; ++i) {
      sweep.edge_reductions.push_back(i > 0 && OneIn(4) ? sweep.edge_reductions[0] : MakeEdgeReduction());
      for (uint32_t field = 0; field < sweep.edge_reductions[i].terms.size(); ++field) {
        const Type type = expressions_[sweep.edge_reductions[i].terms[field]].type;
        leaves.insert(leaves.end(), 2, expressions_.Leaf(Op::kReduced, type, i, field));
      }
    }
    for (const PropertyId id : std::set{Below(6), Below(6)}) {
      sweep.updates.push_back({id, Value(program_.properties[id].type, leaves), Line()});
    }
    if (OneIn(3)) AddGlobalReductions(sweep, leaves);
    return sweep;
  }

  Loop MakeLoop(int depth) {
    Loop loop{.counter = AddVariable(kCount), .where = Line()};
    if (!OneIn(3)) loop.count = expressions_.Constant(kCount, Below(5));
    if (OneIn(4))
      loop.count = Apply(Op::kRemainder, kCount, {Value(kCount, scalars_, 1), expressions_.Constant(kCount, 4)});
    loop.body = MakeBlock(depth + 1);
    if (OneIn(3)) loop.until = Value(kBool, scalars_, 2);
    if (OneIn(3)) loop.stable = {Below(6)};
    return loop;
  }

  Block MakeBlock(int depth) {
    Block block;
    for (uint32_t left = 2 + Below(3); left > 0; --left) {
      if (depth < 2 && OneIn(depth == 0 ? 2 : 7)) {
        block.push_back({MakeLoop(depth)});
      } else if (OneIn(4)) {
        const VariableId variable = Pick(assignable_);
        block.push_back({Assign{variable, Value(program_.variables[variable].type, scalars_, 2), Line()}});
      } else {
        block.push_back({MakeSweep()});
      }
    }
    return block;
  }

  std::mt19937_64 random_;
  ir::Program program_;
  Expressions& expressions_;
  std::vector<Type> types_;
  Leaves scalars_;
  std::vector<VariableId> assignable_;
  uint32_t lines_ = 0;
};

}  // namespace

ir::Program RandomProgram(uint64_t seed) { return Generator(seed).Make(); }

}  // namespace edgemill::test
