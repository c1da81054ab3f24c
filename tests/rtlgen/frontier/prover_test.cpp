// The prover's meaning of each operation, against the interpreter's.
#include "rtlgen/frontier/prover.h"

#include <doctest/doctest.h>

#include <random>

#include "ir/evaluate.h"
#include "rtlgen/frontier/logic.h"
#include "rtlgen/frontier/solver.h"

namespace edgemill::test {
namespace {

using ir::Op;

struct Signature {
  Op op;
  ir::Type result, left, right;
  bool is_exact = true;  // Else the prover may know nothing of it.
};

std::vector<Signature> Signatures() {
  using enum Op;
  const ir::Type u5 = ir::UIntType(5), u64 = ir::UIntType(64), i7{ir::Kind::kInt, 7}, fixed{ir::Kind::kFixed, 9, 4},
                 real = ir::kFloat32;
  std::vector<Signature> all;
  for (const ir::Type type : {u5, u64, i7, fixed, real}) {
    for (const Op op : {kNegate, kAbs, kMin, kMax}) all.push_back({op, type, type, type});
    for (const Op op : {kAdd, kSubtract}) all.push_back({op, type, type, type, type != real});
    for (const Op op : {kMultiply, kDivide}) all.push_back({op, type, type, type, false});
    for (const Op op : {kEqual, kLess, kLessEqual}) all.push_back({op, ir::kBool, type, type});
    for (const ir::Type to : {u5, u64, i7, fixed}) {
      for (const Op op : {kCast, kSaturatingCast}) all.push_back({op, to, type, type, type != real});
    }
    if (type == real) continue;
    for (const Op op : {kSaturatingAdd, kSaturatingSubtract}) all.push_back({op, type, type, type});
    for (const Op op : {kShiftLeft, kShiftRight}) all.push_back({op, type, type, ir::UIntType(7)});
    if (type == fixed) continue;
    for (const Op op : {kAnd, kOr, kXor, kNot}) all.push_back({op, type, type, type});
  }
  return all;
}

ir::Bits Awkward(ir::Type type, std::mt19937_64& random) {
  const std::array<ir::Bits, 9> choices{
      0,        1,       Largest(type), Smallest(type), ir::Bits{1} << (type.bits - 1), UINT64_MAX, Largest(type) - 1,
      random(), random()};
  return choices.at(random() % choices.size()) & ir::Mask(type.bits);
}

TEST_CASE("the prover never denies an operation's result, and knows those of the exact ones") {
  std::mt19937_64 random(1);
  ir::Expressions nodes;
  const rtlgen::Logic logic(nodes);
  const auto is_proved = [&](ir::NodeId claim) {
    ir::Expressions alone;
    alone.Import(nodes, claim);
    return rtlgen::Solve(alone).is_proof;
  };
  for (const Signature& signature : Signatures()) {
    const ir::NodeId a = nodes.Leaf(Op::kPort, signature.left, 0), b = nodes.Leaf(Op::kPort, signature.right, 1);
    const ir::NodeId result =
        nodes.Apply(signature.op, signature.result, {a, Arity(signature.op) > 1 ? b : ir::NodeId{}});
    ir::NodeId always = logic.Truth(true);
    for (int sample = 0; sample < (signature.left == ir::kFloat32 ? 60 : 16); ++sample) {
      const ir::Bits left = Awkward(signature.left, random), right = Awkward(signature.right, random);
      const ir::NodeId given = logic.Same({a, b}, {logic.Like(a, left), logic.Like(b, right)});
      const ir::NodeId is_right =
          logic.Same(result, logic.Like(result, EvaluateOp(nodes, nodes[result], {left, right})));
      INFO(Name(signature.op), " of ", ToString(signature.left), ": ", left, ", ", right);
      if (!signature.is_exact || sample == 0) CHECK_FALSE(is_proved(logic.Not(logic.And(given, is_right))));
      always = logic.And(always, logic.Implies(given, is_right));
    }
    if (signature.is_exact) CHECK_MESSAGE(is_proved(always), Name(signature.op), " of ", ToString(signature.left));
  }
}

TEST_CASE("a prover whose budget is spent proves nothing more") {
  ir::Expressions nodes;
  const rtlgen::Logic logic(nodes);
  const auto commutes = [&](int bits) {
    const ir::Type type = ir::UIntType(bits);
    const ir::NodeId a = nodes.Leaf(Op::kPort, type, 0), b = nodes.Leaf(Op::kPort, type, 1);
    return logic.Same(nodes.Apply(Op::kMin, type, {a, b}), nodes.Apply(Op::kMin, type, {b, a}));
  };
  rtlgen::Prover prover(nodes, /*budget=*/1);
  CHECK(prover.Holds(commutes(4)));
  CHECK(prover.IsSpent());
  CHECK_FALSE(prover.Holds(commutes(5)));
  CHECK(rtlgen::Prover(nodes).Holds(commutes(5)));
}

}  // namespace
}  // namespace edgemill::test
