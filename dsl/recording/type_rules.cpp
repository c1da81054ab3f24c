#include "dsl/recording/type_rules.h"

#include <fmt/core.h>

namespace edgemill::dsl {
namespace {

using ir::Kind;
using ir::Op;

struct Rule {
  std::string_view spelling;
  std::set<Kind> kinds;
};

const std::map<Op, Rule>& Rules() {
  static const std::set<Kind> kIntegers = {Kind::kUInt, Kind::kInt};
  static const std::set<Kind> kLogical = {Kind::kUInt, Kind::kInt, Kind::kBool};
  static const std::set<Kind> kExact = {Kind::kUInt, Kind::kInt, Kind::kFixed};
  static const std::set<Kind> kNumbers = {Kind::kUInt, Kind::kInt, Kind::kFixed, Kind::kFloat};
  static const std::set<Kind> kOrdered = {Kind::kUInt, Kind::kInt, Kind::kFixed, Kind::kFloat, Kind::kVertex};
  static const std::map<Op, Rule> kRules = {{Op::kAdd, {"+", kNumbers}},
                                            {Op::kSubtract, {"-", kNumbers}},
                                            {Op::kMultiply, {"*", kNumbers}},
                                            {Op::kDivide, {"/", kNumbers}},
                                            {Op::kRemainder, {"%", kExact}},
                                            {Op::kNegate, {"-", kNumbers}},
                                            {Op::kAbs, {"Abs", kNumbers}},
                                            {Op::kSqrt, {"Sqrt", kNumbers}},
                                            {Op::kMin, {"Min", kOrdered}},
                                            {Op::kMax, {"Max", kOrdered}},
                                            {Op::kSaturatingAdd, {"SaturatingAdd", kExact}},
                                            {Op::kSaturatingSubtract, {"SaturatingSubtract", kExact}},
                                            {Op::kSaturatingMultiply, {"SaturatingMultiply", kExact}},
                                            {Op::kAnd, {"&", kLogical}},
                                            {Op::kOr, {"|", kLogical}},
                                            {Op::kXor, {"^", kLogical}},
                                            {Op::kNot, {"~", kLogical}},
                                            {Op::kShiftLeft, {"<<", kExact}},
                                            {Op::kShiftRight, {">>", kExact}},
                                            {Op::kPopCount, {"PopCount", kIntegers}}};
  return kRules;
}

std::string Remedy(Op op, ir::Type type) {
  if (type.kind == Kind::kBool) return "use && and ||, or make it a number with Cast<UInt<32>>(x)";
  if (type.kind == Kind::kVertex) return "take its number with Cast<UInt<32>>(x)";
  if (op >= Op::kSaturatingAdd && op <= Op::kSaturatingMultiply) return "plain + - * already stop at infinity";
  return fmt::format("Cast it to an integer, or take its bits with Reinterpret<UInt<{}>>(x)", type.bits);
}

}  // namespace

void RequireDefined(const Recorder& recorder, Op op, ir::Type type) {
  const auto rule = Rules().find(op);
  if (rule == Rules().end() || rule->second.kinds.contains(type.kind)) return;
  recorder.Fail(fmt::format("{} has no {}; {}", ToString(type), rule->second.spelling, Remedy(op, type)));
}

void RequireWrappable(const Recorder& recorder, ir::Type type) {
  if (type.kind == Kind::kFloat) recorder.Fail("Float32 never wraps; write the plain operation");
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
