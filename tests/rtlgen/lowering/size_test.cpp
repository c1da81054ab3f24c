// Large programs compile, and those beyond the limits are refused.
#include <doctest/doctest.h>

#include "dsl/record.h"
#include "ir/program_json.h"
#include "rtlgen/design.h"
#include "tests/common/fixtures.h"
#include "tools/costs/shapes.h"

namespace edgemill::test {
namespace {

ir::Program OfShape(std::string_view name, int size) {
  const costs::Shape& shape = *std::ranges::find(costs::Shapes(), name, &costs::Shape::name);
  return dsl::Record("large", [&](Program& program) { shape.describe(program, size); });
}

std::string ReportOn(const ir::Program& program, ir::Preset preset) {
  const rtlgen::DesignOptions options{.schedule = {.preset = preset, .tunings = {{"in_place", Auto}}},
                                      .disabled_passes = {"hoist-vertex"}};
  return ir::LoopReport(program, rtlgen::CompileDesign(program, options).remarks);
}

// Walked as trees, these would have 2^40 and 2^26 leaves.
TEST_CASE("terms and conditions that use each result twice are walked once") {
  CHECK_CONTAINS(ReportOn(OfShape("shared-terms", 80), ir::Preset::kNarrow), "update in place: done");
  CHECK_CONTAINS(ReportOn(OfShape("shared-conditions", 80), ir::Preset::kFast), "frontier: pushes");
}

TEST_CASE("a loop of very many sweeps compiles without frontiers, and says so") {
  CHECK_CONTAINS(ReportOn(OfShape("sweeps", 50), ir::Preset::kFast),
                 "none, as a program has frontiers for at most 48 sweeps");
}

TEST_CASE("a program beyond a limit is refused, and an endless one at its line") {
  const auto refusal = [](std::string_view shape, int size) {
    return ErrorFrom<UserError>([&] { OfShape(shape, size); });
  };
  const std::string roll = "; a C++ loop is unrolled, so write a long one with Repeat";
  CheckMessage(refusal("polynomial", 20'000), "large: the program has more than 20000 operations" + roll);
  CheckMessage(refusal("polynomial", INT_MAX), "shapes.cpp:…: the program has more than 20000 operations" + roll);
  CheckMessage(refusal("properties", 2000),
               "shapes.cpp:…: the program has more than 1024 properties; keep many values of one type in a Vector");
  CheckMessage(refusal("sweeps", INT_MAX),
               "shapes.cpp:…: the program has more than 512 sweeps, loops and assignments" + roll);
}

TEST_CASE("saved IR beyond a limit opens whole, and only its hardware is refused") {
  ir::Program saved = OfShape("sweeps", 2);
  while (saved.variables.size() <= 1024)
    saved.variables.push_back({.name = "x" + std::to_string(saved.variables.size()), .type = ir::kBool});
  const ir::Program opened = ir::ProgramFromJson(ir::ProgramToJson(saved), "saved.json");
  CHECK(opened.variables.size() == 1025);
  CheckMessage(ErrorFrom<UserError>([&] { rtlgen::CompileDesign(opened, {}); }),
               "large: the program has more than 1024 variables, totals and loop counters; a C++ loop is unrolled, so "
               "write a long one with Repeat");
  CHECK_NOTHROW(rtlgen::CheckOptions(opened, {}));  // As a run of the interpreter does.
}

}  // namespace
}  // namespace edgemill::test
