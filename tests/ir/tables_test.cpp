#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <random>
#include <set>

#include "ir/cores/core_table.h"
#include "ir/evaluate.h"
#include "ir/passes/cost.h"
#include "tests/common/fixtures.h"

namespace edgemill::ir {
namespace {

TEST_CASE("the table of operations has a complete row for each, in order") {
  std::set<std::string_view> names;
  for (int index = 0; index < kOpCount; ++index) {
    const OpInfo& row = kOpTable[index];
    INFO("row ", index, ", ", std::string(row.name));
    CHECK(static_cast<int>(row.op) == index);
    CHECK_FALSE(row.name.empty());
    CHECK(names.insert(row.name).second);
    CHECK((row.shape.arity == 0) == (row.op <= Op::kPort));
    if (row.shape.arity == 0) continue;
    const bool is_of_floats = !row.takes(UIntType(8));
    for (const OpInfo::Form& form :
         {is_of_floats ? row.on_floats.value() : row.on_bits, row.on_floats.value_or(row.on_bits)}) {
      CHECK((form.meaning != nullptr && form.cores != nullptr));
    }
    // A float never wraps.
    CHECK((is_of_floats || row.overflow.noun.empty() == row.overflow.remedy.empty()));
    // The error that refuses a type spells the operation.
    for (const Type type : {kBool, UIntType(8), IntType(8), FixedType(4, 4), kFloat32, kVertex}) {
      CHECK((row.takes(type) || !row.spelling.empty()));
    }
  }
}

TEST_CASE("each operation obeys the law that its row claims") {
  std::mt19937_64 random(1);
  for (const OpInfo& row : kOpTable) {
    for (const Type type : {kBool, UIntType(3), IntType(64), FixedType(4, 4), kFloat32}) {
      if (!IsCommutative(row.op) || !row.takes(type)) continue;
      INFO(std::string(row.name), " on ", ToString(type));
      Expressions expressions;
      const NodeId operand = expressions.Constant(type, 0);
      const Type result = row.shape.suits({type, type, type}) ? type : kBool;
      const Node node{.op = row.op, .type = result, .operands = {operand, operand}};
      const bool is_idempotent = row.algebra.law == OpInfo::Law::kIdempotent && type != kFloat32;
      for (int trial = 0; trial < 50; ++trial) {
        const Bits a = random() & Mask(type.bits);
        const Bits b = random() & Mask(type.bits);
        REQUIRE(EvaluateOp(expressions, node, {a, b}) == EvaluateOp(expressions, node, {b, a}));
        if (is_idempotent) REQUIRE(EvaluateOp(expressions, node, {a, a}) == a);
      }
    }
  }
}

TEST_CASE("the table of cores has a complete row for each kind, in order") {
  for (int index = 0; index < static_cast<int>(CoreKind::kEnd); ++index) {
    const auto kind = static_cast<CoreKind>(index);
    const CoreInfo& row = Info(kind);
    CAPTURE(index);
    CHECK(row.kind == kind);
    CHECK_FALSE(row.role.empty());
    CHECK(row.verilog.empty() == (kind <= CoreKind::kSlice));
    const CoreSize size{.width = 32, .first = 32, .last = 32};
    const bool is_logic = kind > CoreKind::kInput && !IsWiring(kind);
    const Phases phases = row.circuit.phases(size);
    CHECK((phases.size() > 1) == IsUnit(kind));
    CHECK((std::ranges::max(phases) > 0) == is_logic);
    CHECK((row.circuit.cost(size).lut + row.circuit.cost(size).dsp > 0) == is_logic);
    if (IsUnit(kind)) CHECK(exists(test::SourceRoot() / "templates/arithmetic" / (std::string(row.verilog) + ".v")));
  }
}

TEST_CASE("the optimiser weighs an operation by its cores") {
  Expressions expressions;
  const auto area = [&](Op op, Type type, std::optional<Bits> constant = {}) {
    const NodeId second = constant ? expressions.Constant(type, *constant) : expressions.Leaf(Op::kVariable, type, 1);
    return passes::Area(expressions, expressions.Apply(op, type, {expressions.Leaf(Op::kVariable, type), second}));
  };
  CHECK(area(Op::kAdd, kFloat32) == Info(CoreKind::kFloatAdd).circuit.cost({.width = 32}).lut);
  CHECK(area(Op::kDivide, kFloat32) == Info(CoreKind::kFloatDivide).circuit.cost({.width = 32}).lut);
  CHECK(area(Op::kDivide, UIntType(32), 8) == 0);
  CHECK(area(Op::kDivide, UIntType(32), 7) > 0);
  CHECK(area(Op::kDivide, UIntType(32), 7) < area(Op::kDivide, UIntType(32)));
}

}  // namespace
}  // namespace edgemill::ir
