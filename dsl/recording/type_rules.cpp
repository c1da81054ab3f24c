#include "dsl/recording/type_rules.h"

#include <fmt/core.h>

#include <algorithm>

namespace edgemill::dsl {
namespace {

using ir::Kind;
using ir::Op;

std::string Remedy(Op op, ir::Type type) {
  if (type.kind == Kind::kBool) return "use && and ||, or make it a number with Cast<UInt<32>>(x)";
  if (type.kind == Kind::kVertex) return "take its number with Cast<UInt<32>>(x)";
  if (op == Op::kExp || op == Op::kLog) return "make it a float with Cast<Float32>(x)";
  if (op >= Op::kSaturatingAdd && op <= Op::kSaturatingMultiply) return "plain + - * already stop at infinity";
  return fmt::format("Cast it to an integer, or take its bits with Reinterpret<UInt<{}>>(x)", type.bits);
}

}  // namespace

void RequireDefined(const Recorder& recorder, Op op, ir::Type type) {
  if (Info(op).takes(type)) return;
  recorder.Fail(fmt::format("{} has no {}; {}", ToString(type), Info(op).spelling, Remedy(op, type)));
}

void RequireWrappable(const Recorder& recorder, ir::Type type) {
  if (type.kind == Kind::kFloat) recorder.Fail(ToString(type) + " never wraps; write the plain operation");
}

void RequireNoVector(const Recorder& recorder, const Fields& fields, std::string_view what) {
  if (std::ranges::count(fields, 0, &Field::elements) == std::ssize(fields)) return;
  recorder.Fail(fmt::format(
      "{} cannot be a Vector, which only vertices hold; use an Array, or take one element at a time", what));
}

std::optional<std::string_view> WhyNoOutput(const ir::Property& property) {
  if (property.edges == ir::Direction::kBoth)
    return "a property of AllEdges has a value at each end of an edge, and so cannot be an output; use InEdges or "
           "OutEdges";
  if (property.elements != 0 && property.source == ir::Property::Source::kInput)
    return "an Input that is a Vector cannot be an output; declare a Property that starts from it";
  return std::nullopt;
}

std::string ConversionAdvice(ir::Type given, ir::Type wanted) {
  if (wanted.kind == Kind::kBool) {
    return fmt::format("write a comparison, such as x != {}", given.kind == Kind::kVertex ? "NoVertex" : "0");
  }
  if (wanted.kind == Kind::kVertex)
    return "a number cannot become a vertex, but Cast<UInt<32>>(v) gives a vertex's number";
  return fmt::format("convert the {} with Cast<{}>(x)", ToString(given), ToString(wanted));
}

}  // namespace edgemill::dsl
