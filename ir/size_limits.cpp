#include "ir/size_limits.h"

#include <fmt/core.h>

#include <array>

#include "edgemill/support/error.h"
#include "ir/walk.h"

namespace edgemill::ir {
namespace {

struct SizeLimit {
  size_t ProgramSize::*count;
  size_t most;
  std::string_view things;
  std::string_view remedy;
};

constexpr std::string_view kRoll = "a C++ loop is unrolled, so write a long one with Repeat";
constexpr std::array kSizeLimits{
    SizeLimit{&ProgramSize::operations, 20'000, "operations", kRoll},
    SizeLimit{&ProgramSize::properties, 1024, "properties", "keep many values of one type in a Vector"},
    SizeLimit{&ProgramSize::variables, 1024, "variables, totals and loop counters", kRoll},
    SizeLimit{&ProgramSize::statements, 512, "sweeps, loops and assignments", kRoll}};

}  // namespace

std::optional<std::string> WhyTooLarge(const ProgramSize& size) {
  for (const SizeLimit& limit : kSizeLimits) {
    if (size.*limit.count > limit.most)
      return fmt::format("the program has more than {} {}; {}", limit.most, limit.things, limit.remedy);
  }
  return std::nullopt;
}

void RequireWithinLimits(const Program& program) {
  ProgramSize size{program.expressions.Nodes().size(), program.properties.size(), program.variables.size()};
  ForEachStatement(program.body, [&](const Statement&) { ++size.statements; });
  if (const auto why = WhyTooLarge(size)) throw UserError(program.name + ": " + *why);
}

}  // namespace edgemill::ir
