#include "edgemill/dsl/operations.h"

#include <fmt/core.h>

#include "dsl/recording/type_rules.h"

namespace edgemill {
namespace dsl {
namespace {

using ir::Kind;
using ir::Op;

Handle Operation(Op op, ir::Type result, const Values& operands, Place place, Overflow overflow = Overflow::kFails,
                 uint64_t index = 0) {
  Recorder& recorder = Recorder::At(place);
  RequireDefined(recorder, op, operands.front().GetHandle().type);
  if (overflow == Overflow::kWraps) RequireWrappable(recorder, result);
  std::array<ir::NodeId, 3> nodes{};
  for (size_t i = 0; i < operands.size(); ++i) nodes[i] = recorder.NodeFor(operands[i]);
  return recorder.HandleFor(recorder.Apply(op, result, nodes, index, overflow == Overflow::kFails));
}

// The type that converting to loses the least.
bool IsWider(ir::Type a, ir::Type b) {
  const auto rank = [](ir::Type type) {
    return std::pair(type.kind == Kind::kVertex ? Kind::kBool : type.kind, type.bits);
  };
  return rank(a) > rank(b);
}

ir::Type CommonType(const Operand& first, const Operand& second) {
  const std::optional<ir::Type> a = first.Type();
  const std::optional<ir::Type> b = second.Type();
  if (!a && !b) Fail(LineOf(first.Where()), "neither operand has a type; give one a type, as in UInt<32>(x)");
  if (!a || !b || a == b) return a ? *a : *b;
  const std::string advice = IsWider(*a, *b) ? ConversionAdvice(*b, *a) : ConversionAdvice(*a, *b);
  Fail(LineOf(second.Where()), fmt::format("mixed types: {} and {}; {}", ToString(*a), ToString(*b), advice));
}

Bool Compare(Op op, const Operand& first, const Operand& second) {
  const ir::Type type = CommonType(first, second);
  return Bool(Operation(op, ir::kBool, {first.As(type), second.As(type)}, second.Where()));
}

}  // namespace

Handle Unary(Op op, ir::Type result, const Value& operand, Place place, uint64_t index, Overflow overflow) {
  Recorder::At(place);
  return Operation(op, result, {operand}, place, overflow, index);
}

Handle Binary(Op op, const Operand& first, const Operand& second, Overflow overflow) {
  const ir::Type type = CommonType(first, second);
  RequireDefined(Recorder::At(second.Where()), op, type);
  return Operation(op, type, {first.As(type), second.As(type)}, second.Where(), overflow);
}

Handle Logical(Op op, const Operand& first, const Operand& second) {
  return Operation(op, ir::kBool, {first.As(ir::kBool), second.As(ir::kBool)}, second.Where());
}

Handle Shift(Op op, const Operand& value, const Operand& distance, Overflow overflow) {
  const ir::Type distance_type = distance.Type().value_or(ir::UIntType(8));
  if (distance_type.kind != Kind::kUInt) {
    Fail(LineOf(distance.Where()),
         fmt::format("a shift's distance must be a UInt, not {}; convert it with Cast<UInt<8>>(x)",
                     ToString(distance_type)));
  }
  if (!value.Type()) Fail(LineOf(value.Where()), "a shifted literal needs a type, as in UInt<32>(1) << n");
  return Operation(op, *value.Type(), {value.As(*value.Type()), distance.As(distance_type)}, distance.Where(),
                   overflow);
}

Handle ConvertType(Op op, ir::Type result, const Operand& operand, Overflow overflow) {
  const ir::Type given = operand.Type().value_or(result);
  const Value value = operand.As(given);
  if (given == result) return value.GetHandle();

  const Place place = operand.Where();
  const bool keeps_bits = op == Op::kReinterpret;
  if (result == ir::kVertex || (result == ir::kBool && !keeps_bits)) {
    Fail(LineOf(place), fmt::format("cannot convert {} to {}; {}", ToString(given), ToString(result),
                                    ConversionAdvice(given, result)));
  }
  if (keeps_bits && given.bits != result.bits) {
    Fail(LineOf(place),
         fmt::format("Reinterpret keeps the bits, but {} has {} and {} has {}; use Cast or Slice to change the width",
                     ToString(given), given.bits, ToString(result), result.bits));
  }
  if (IsFloat(given) && overflow == Overflow::kWraps)
    Fail(LineOf(place), fmt::format("a cast from {} never wraps; write SaturatingCast, which clamps", ToString(given)));
  if (given != ir::kVertex || keeps_bits) return Operation(op, result, {value}, place, overflow);
  const Value number(Operation(Op::kReinterpret, ir::UIntType(32), {value}, place));
  return ConvertType(op, result, {number, place}, overflow);
}

Handle Join(const Value& high, const Value& low, Place place) {
  Recorder::At(place);
  return Operation(Op::kConcat, ir::UIntType(high.GetHandle().type.bits + low.GetHandle().type.bits), {high, low},
                   place);
}

Handle Either(const Operand& condition, const Operand& if_true, const Operand& if_false) {
  const ir::Type type = CommonType(if_true, if_false);
  return Operation(Op::kSelect, type, {condition.As(ir::kBool), if_true.As(type), if_false.As(type)},
                   condition.Where());
}

Literal EitherLiteral(const Operand& condition, const Literal& if_true, const Literal& if_false) {
  const Value truth = condition.As(ir::kBool);
  const Place place = condition.Where();
  const auto as = [=](ir::Type type) {
    return Value(Operation(Op::kSelect, type, {truth, if_true.As(type), if_false.As(type)}, place));
  };
  return {as, place};
}

Bool operator==(const Operand& a, const Operand& b) { return Compare(Op::kEqual, a, b); }
Bool operator!=(const Operand& a, const Operand& b) { return !(a == b); }
Bool operator<(const Operand& a, const Operand& b) { return Compare(Op::kLess, a, b); }
Bool operator<=(const Operand& a, const Operand& b) { return Compare(Op::kLessEqual, a, b); }
Bool operator>(const Operand& a, const Operand& b) { return Compare(Op::kLess, b, a); }
Bool operator>=(const Operand& a, const Operand& b) { return Compare(Op::kLessEqual, b, a); }

}  // namespace dsl

Bool operator&&(const Bool& a, bool b) { return b ? a : Bool(); }
Bool operator&&(bool a, const Bool& b) { return b && a; }
Bool operator||(const Bool& a, bool b) { return b ? !Bool() : a; }
Bool operator||(bool a, const Bool& b) { return b || a; }

Bool operator!(const Bool& a) {
  dsl::Recorder& recorder = dsl::Recorder::Current();
  return Bool(recorder.HandleFor(recorder.Apply(ir::Op::kNot, ir::kBool, {recorder.NodeFor(a)})));
}

}  // namespace edgemill
