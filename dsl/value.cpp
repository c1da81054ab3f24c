#include "edgemill/dsl/value.h"

#include <fmt/core.h>

#include <cmath>

#include "dsl/recording/type_rules.h"
#include "ir/value_text.h"

namespace edgemill::dsl {
namespace {

using Form = Handle::Form;

// Constants are also made outside programs, so these do not insist on a recorder.
uint32_t ScopeNow() { return Recorder::Active() ? Recorder::Active()->CurrentScope() : 0; }

void NoteLine(Place place) {
  if (Recorder::Active()) Recorder::At(place);
}

Handle Snapshot(const Value& value) {
  const Handle& handle = value.GetHandle();
  if (handle.form == Form::kConstant || handle.form == Form::kNode) return handle;
  Recorder& recorder = Recorder::Current();
  return recorder.HandleFor(recorder.NodeFor(value));
}

Value ConstantValue(ir::Type type, ir::Bits bits, Place place) {
  NoteLine(place);
  return Value(Handle{.type = type, .index = bits});
}

void AssignVariable(Recorder& recorder, const Handle& target, const Value& value) {
  recorder.RequireInScope(target);
  if (recorder.Enclosing(Scope::Kind::kVertexLoop)) {
    recorder.Fail(
        "a Variable cannot be assigned in a vertex loop, whose vertices run side by side; declare a reduction "
        "such as SumOf or MaxOf before the loop, and Reduce into it");
  }
  recorder.RequireControlLevel("an assignment to a Variable");
  const auto variable = static_cast<ir::VariableId>(target.index);
  const ir::NodeId guarded = recorder.Guarded(recorder.NodeFor(value), recorder.ReadVariable(variable));
  recorder.AddStep(ir::Assign{variable, guarded, recorder.Line()});
}

// A body runs once in C++ however often it runs in hardware, so such an assignment could not mean what it says.
void RefuseOuterAssignment(const Recorder& recorder, ScopeId home) {
  const Scope& scope = recorder.draft.scopes[recorder.CurrentScope()];
  if (home >= recorder.CurrentScope()) return;
  const char* remedy = "declare it as a Variable";
  if (recorder.Enclosing(Scope::Kind::kVertexLoop)) remedy = "carry it out with Reduce or UpdateVertex";
  if (scope.kind == Scope::Kind::kCondition) remedy = "choose it with Select(condition, a, b)";
  recorder.Fail(fmt::format("a value escapes {} through an assignment to something declared outside; {}",
                            DescribeScope(scope), remedy));
}

}  // namespace

Value::Value(const Handle& handle) : handle_(handle), home_(ScopeNow()) {}

Value::Value(const Value& other) : Value(Snapshot(other)) {}

Value& Value::operator=(const Value& other) {
  if (handle_.form == Form::kAccumulator) {
    Recorder::Current().Fail("a reduction cannot be assigned; write Reduce(term, reduction)");
  }
  if (handle_.form == Form::kVariable) {
    AssignVariable(Recorder::Current(), handle_, other);
    return *this;
  }
  if (Recorder::Active()) RefuseOuterAssignment(*Recorder::Active(), home_);
  handle_ = Snapshot(other);
  return *this;
}

Value Literal::Fit(bool truth, ir::Type type, Place place) {
  if (type != ir::kBool) Fail(LineOf(place), fmt::format("{} is not a {}; write a number", truth, ToString(type)));
  return ConstantValue(type, truth, place);
}

Value Literal::Fit(Special special, ir::Type type, Place place) {
  const bool is_vertex = special == Special::kNoVertex;
  if (type == ir::kBool || is_vertex != (type == ir::kVertex)) {
    Fail(LineOf(place), fmt::format("{} is not a {}; Infinity is for numbers, and NoVertex for vertices",
                                    is_vertex ? "NoVertex" : "Infinity", ToString(type)));
  }
  return ConstantValue(type, special == Special::kMinusInfinity ? ir::Smallest(type) : ir::Largest(type), place);
}

Value Literal::Fit(long double number, ir::Type type, Place place) {
  const auto refuse = [&](std::string_view why) {
    const std::string text = number == std::trunc(number) && std::abs(number) < 1e20L
                                 ? fmt::format("{:.0f}", number)
                                 : fmt::format("{}", static_cast<double>(number));
    Fail(LineOf(place), fmt::format("{} does not fit {}; {}", text, ToString(type), why));
  };
  if (type == ir::kBool) refuse("write true or false");
  if (type == ir::kVertex) refuse("take a vertex from program.Source, or compare numbers with Cast<UInt<32>>(v)");
  if (IsFloat(type)) {
    const ir::Bits bits = ir::RoundToFloat(type, number);
    const double rounded = ir::ToDouble(type, bits);
    if (std::isinf(rounded) && !std::isinf(number)) refuse("write Infinity, or a smaller number");
    if (rounded == 0 && number != 0) refuse("it would round to 0, so write 0 or a larger number");
    return ConstantValue(type, bits, place);
  }

  const long double steps = std::nearbyint(std::ldexp(number, type.fraction));
  if (type.kind != ir::Kind::kFixed && steps != number) refuse("Cast the other value to Float32 or Fixed first");
  const long double lowest = ir::IsSigned(type) ? -static_cast<long double>(ir::Smallest(type)) : 0;
  if (!(steps >= lowest && steps <= static_cast<long double>(ir::Largest(type)))) {
    refuse(fmt::format("it holds {} to {}, so use a wider type", ir::FormatValue(type, ir::Smallest(type)),
                       ir::FormatValue(type, ir::Largest(type))));
  }
  if (steps == 0 && number != 0) refuse("it would round to 0, so use more fraction bits");
  const auto magnitude = static_cast<ir::Bits>(std::abs(steps));
  return ConstantValue(type, (steps < 0 ? -magnitude : magnitude) & ir::Mask(type.bits), place);
}

Operand::Operand(const Value& value, Place place) : place_(place) {
  NoteLine(place);
  value_.emplace(value);
}

std::optional<ir::Type> Operand::Type() const {
  return value_ ? std::optional(value_->GetHandle().type) : std::nullopt;
}

Value Operand::As(ir::Type type) const {
  if (literal_) return literal_->As(type);
  if (*Type() == type) return *value_;
  Fail(LineOf(place_), fmt::format("mixed types: {} where {} is needed; {}", ToString(*Type()), ToString(type),
                                   ConversionAdvice(*Type(), type)));
}

}  // namespace edgemill::dsl
