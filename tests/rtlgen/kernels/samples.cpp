#include "tests/rtlgen/kernels/samples.h"

#include <algorithm>
#include <bit>

#include "rtlgen/netlist/netlist.h"

namespace edgemill::test {
namespace {

using ir::Bits;
using ir::Kind;
using ir::NodeId;
using ir::Op;
using ir::Type;

std::string NameOf(std::string_view what, Type type) {
  return rtlgen::Identifier(std::string(what) + "_" + ToString(type));
}

bool IsShift(Op op) { return op == Op::kShiftLeft || op == Op::kShiftRight; }

// From the table, so that a new operation is checked too. Casts, selects and the moves of bits have samples of their
// own.
std::vector<Op> OperationsOf(Type type) {
  std::vector<Op> ops{Op::kHash};
  for (const ir::OpInfo& row : ir::kOpTable) {
    const bool is_cast = row.op == Op::kCast || row.op == Op::kSaturatingCast;
    if (!row.spelling.empty() && !is_cast && row.takes(type)) ops.push_back(row.op);
  }
  return ops;
}

class RandomKernelMaker {
 public:
  explicit RandomKernelMaker(uint32_t seed) : draft_("random_" + std::to_string(seed)), random_(seed) {
    const int bits = 2 + static_cast<int>(Below(22));
    const int fraction = static_cast<int>(Below(12));
    types_ = {ir::UIntType(bits), ir::IntType(26 - bits), ir::FixedType(1 + bits / 3, fraction), ir::kFloat32};
    for (const Type type : types_) {
      values_.push_back(draft_.Input(type));
      values_.push_back(draft_.Held(type));
    }
  }

  ir::Kernel Make(int operations) {
    for (int i = 0; i < operations; ++i) {
      values_.push_back(Operation());
      if (Below(2) == 0 || i + 1 == operations) draft_.Output(values_.back());
    }
    return draft_.kernel;
  }

 private:
  size_t Below(size_t count) { return random_() % count; }

  NodeId Operand(Type type) {
    if (Below(6) == 0) return draft_.Constant(type, TestValue(type, 0, random_));
    NodeId value = values_[Below(values_.size())];
    for (int tries = 0; tries < 4 && draft_.TypeOf(value) != type; ++tries) value = values_[Below(values_.size())];
    if (draft_.TypeOf(value) == type) return value;
    if (type == ir::kBool) return draft_.Apply(Op::kLess, value, Operand(draft_.TypeOf(value)));
    return draft_.Convert(Below(2) == 0 ? Op::kCast : Op::kSaturatingCast, value, type);
  }

  NodeId Operation() {
    const Type type = types_[Below(types_.size())];
    const NodeId a = Operand(type);
    if (Below(8) == 0) return draft_.Slice(a, static_cast<int>(Below(type.bits / 2 + 1)), (type.bits + 1) / 2);
    if (Below(8) == 0) return draft_.Apply(Op::kConcat, a, Operand(types_[0]));
    const std::vector<Op> ops = OperationsOf(type);
    const Op op = ops[Below(ops.size())];
    const NodeId b = Operand(IsShift(op) ? ir::UIntType(4) : type);
    if (Below(5) == 0 && !IsShift(op)) return draft_.Apply(Op::kSelect, Operand(ir::kBool), a, b);
    return draft_.Apply(op, a, Arity(op) == 2 ? b : NodeId{});
  }

  KernelDraft draft_;
  std::mt19937_64 random_;
  std::vector<Type> types_;
  std::vector<NodeId> values_;
};

// Runs of ones and zeros find carries and ties that uniform bits almost never do.
Bits Pattern(int bits, std::mt19937_64& random) {
  const Bits choice = random();
  const Bits run = ir::Mask(static_cast<int>((choice >> 8) % (bits + 1)));
  switch (choice % 8) {
    case 0: return run;
    case 1: return run + 1;
    case 2: return ~run;
    case 3: return random() & run;
    case 4: return random() | ~run;
    case 5: return (random() & ~run) | (run + 1) >> 1;
    default: return random();
  }
}

Bits FloatValue(int bits, Bits other, std::mt19937_64& random) {
  const int fraction_bits = ir::FractionBits({Kind::kFloat, bits});
  const Bits top = ir::Mask(bits - 1 - fraction_bits);
  const Bits one = top / 2;
  const Bits choice = random();
  const Bits spread = (choice >> 8) % 64;
  const Bits relative = other >> fraction_bits & top;
  // Besides the ends of the range: the other's neighbours, and what takes a product or a quotient with it, or a cast
  // to binary32, to those ends.
  const std::array<Bits, 12> exponents{0,
                                       spread % 3,
                                       top - spread % 3,
                                       relative + spread % 3 - 1,
                                       relative + spread - 32,
                                       one - relative + 4 - spread / 2,
                                       one + relative + spread / 2 - 4,
                                       3 * one - relative + spread % 3,
                                       one + 2 * spread - 60,
                                       spread < 56 ? one - 124 - spread / 2 : one + 126 + spread % 3,
                                       random(),
                                       random()};
  const Bits fraction = (choice >> 16) % 8 == 0 ? other + spread % 3 - 1 : Pattern(fraction_bits, random);
  return (choice >> 63) << (bits - 1) | (exponents[(choice >> 24) % exponents.size()] & top) << fraction_bits |
         (fraction & ir::Mask(fraction_bits));
}

}  // namespace

KernelDraft::KernelDraft(std::string name)
    : kernel{.name = std::move(name), .inputs = {{"item", {}}, {"setting", {}, true}}, .outputs = {{"result"}}} {}

NodeId KernelDraft::Port(size_t bus, Type type, std::string name) {
  ir::Bus& fields = kernel.inputs[bus].fields;
  fields.push_back({std::move(name), type});
  return kernel.expressions.Leaf(Op::kPort, type, bus, static_cast<uint32_t>(fields.size() - 1));
}

NodeId KernelDraft::Apply(Op op, NodeId a, NodeId b, NodeId c) {
  Type type = TypeOf(op == Op::kSelect ? b : a);
  if (op == Op::kEqual || op == Op::kLess || op == Op::kLessEqual) type = ir::kBool;
  if (op == Op::kConcat) type = ir::UIntType(type.bits + TypeOf(b).bits);
  if (op == Op::kPopCount || op == Op::kLeadingZeros || op == Op::kTrailingZeros)
    type = ir::UIntType(static_cast<int>(std::bit_width(static_cast<unsigned>(type.bits))));
  if (op == Op::kHash) type = ir::UIntType(32);
  return kernel.expressions.Apply(op, type, {a, b, c}, {"some/folder/sample.cpp", 12});
}

NodeId KernelDraft::Convert(Op op, NodeId value, Type to) { return kernel.expressions.Apply(op, to, {value}); }

NodeId KernelDraft::Slice(NodeId value, int low, int bits) {
  return kernel.expressions.Intern({Op::kSlice, ir::UIntType(bits), {value}, static_cast<uint64_t>(low)});
}

void KernelDraft::Output(NodeId value, std::string name) {
  kernel.outputs[0].fields.push_back({std::move(name), TypeOf(value)});
  kernel.outputs[0].values.push_back(value);
}

ir::Kernel OneOperation(Op op, Type type) {
  KernelDraft draft(NameOf(Name(op), type));
  const NodeId a = draft.Input(type, "a");
  draft.Output(draft.Apply(op, a, Arity(op) == 2 ? draft.Input(IsShift(op) ? ir::UIntType(8) : type, "b") : NodeId{}));
  return draft.kernel;
}

ir::Kernel OneCast(Type from, Type to) {
  KernelDraft draft(NameOf(NameOf("cast", from), to));
  draft.Output(draft.Convert(Op::kCast, draft.Input(from), to));
  return draft.kernel;
}

ir::Kernel AllOperations(Type type) {
  KernelDraft draft(NameOf("all", type));
  const NodeId a = draft.Input(type, "a");
  const NodeId b = draft.Input(type, "b");
  const NodeId condition = draft.Input(ir::kBool, "condition");
  const std::array distances{draft.Input(ir::UIntType(2), "near"), draft.Input(ir::UIntType(7), "middling"),
                             draft.Input(ir::UIntType(64), "far")};
  for (const Op op : OperationsOf(type)) {
    if (IsShift(op)) {
      for (const NodeId distance : distances) draft.Output(draft.Apply(op, a, distance), std::string(Name(op)));
    } else {
      draft.Output(draft.Apply(op, a, Arity(op) == 2 ? b : NodeId{}), std::string(Name(op)));
    }
  }
  draft.Output(draft.Apply(Op::kSelect, condition, a, b));
  draft.Output(draft.Convert(Op::kReinterpret, a, ir::IntType(type.bits)));
  draft.Output(draft.Slice(a, type.bits / 3, (type.bits + 1) / 2));
  if (type.bits < 64) draft.Output(draft.Apply(Op::kConcat, condition, a));
  return draft.kernel;
}

ir::Kernel ConstantOperations(Type type, const std::vector<Bits>& constants) {
  KernelDraft draft(NameOf("constants", type));
  const NodeId a = draft.Input(type, "a");
  for (const Op op : OperationsOf(type)) {
    if (Arity(op) != 2) continue;
    const Type right = IsShift(op) ? ir::UIntType(type.bits) : type;
    for (const Bits bits : constants) draft.Output(draft.Apply(op, a, draft.Constant(right, bits)));
    const NodeId variable = draft.Convert(Op::kReinterpret, a, right);
    draft.Output(draft.Apply(op, draft.Constant(type, constants.back()), variable));
    draft.Output(draft.Apply(op, a, variable));
  }
  return draft.kernel;
}

ir::Kernel AllCasts(Type from, const std::vector<Type>& types) {
  KernelDraft draft(NameOf("casts", from));
  const NodeId value = draft.Input(from);
  for (const Type to : types) {
    for (const Op op : {Op::kCast, Op::kSaturatingCast}) draft.Output(draft.Convert(op, value, to), ToString(to));
  }
  return draft.kernel;
}

ir::Kernel RandomKernel(uint32_t seed, int operations) { return RandomKernelMaker(seed).Make(operations); }

std::vector<ir::Kernel> ArithmeticUnits() {
  using ir::kFloat32;
  using ir::kFloat64;
  return {OneOperation(Op::kAdd, kFloat32),
          OneOperation(Op::kAdd, ir::kFloat36),
          OneOperation(Op::kAdd, kFloat64),
          OneOperation(Op::kMultiply, kFloat32),
          OneOperation(Op::kDivide, kFloat32),
          OneOperation(Op::kSqrt, kFloat32),
          OneOperation(Op::kMultiply, kFloat64),
          OneOperation(Op::kDivide, kFloat64),
          OneOperation(Op::kSqrt, kFloat64),
          OneOperation(Op::kAdd, ir::kFloat16),
          OneOperation(Op::kMultiply, ir::kFloat16),
          OneOperation(Op::kExp, kFloat32),
          OneOperation(Op::kLog, kFloat32),
          OneCast(kFloat32, kFloat64),
          OneCast(kFloat64, kFloat32),
          OneCast(ir::kFloat36, kFloat32),
          OneCast(ir::UIntType(32), kFloat32),
          OneCast(ir::FixedType(24, 40), kFloat32),
          OneCast(kFloat32, ir::FixedType(20, 12)),
          OneOperation(Op::kDivide, ir::UIntType(32)),
          OneOperation(Op::kRemainder, ir::IntType(32)),
          OneOperation(Op::kSqrt, ir::UIntType(64)),
          OneOperation(Op::kMultiply, ir::UIntType(64)),
          OneOperation(Op::kSaturatingMultiply, ir::FixedType(2, 30))};
}

Bits TestValue(Type type, Bits other, std::mt19937_64& random) {
  if (type.kind == Kind::kFloat) return FloatValue(type.bits, other, random);
  const Bits choice = random();
  const std::array<Bits, 4> centres{0, Largest(type), Smallest(type), other};
  const Bits value = choice % 4 == 0 ? centres[(choice >> 8) % 4] + (choice >> 16) % 3 - 1 : Pattern(type.bits, random);
  return value & ir::Mask(type.bits);
}

}  // namespace edgemill::test
