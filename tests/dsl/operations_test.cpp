// What each of the language's operations computes.
#include <doctest/doctest.h>

#include "ir/walk.h"
#include "tests/common/fixtures.h"
#include "trial.h"

namespace edgemill::test {
namespace {

// Operands that the recorder cannot fold.
struct Operands {
  Program& program;
  UInt<8> u = program.Parameter<UInt<8>>("u", 200);
  Int<8> i = program.Parameter<Int<8>>("i", -7);
  Fixed<4, 4> q = program.Parameter<Fixed<4, 4>>("q", -2.25);
  Float32 f = program.Parameter<Float32>("f", 6.25);
  Bool yes = program.Parameter<Bool>("yes", true);
  Vertex busiest = program.Source("source");
};

#define CHECK_VALUE(expression, text)                                                  \
  CHECK(Try([](Sketch& s) {                                                            \
          const Operands operands{s.program};                                          \
          [[maybe_unused]] const auto& [program, u, i, q, f, yes, busiest] = operands; \
          s.program.Output("result", expression);                                      \
        })["result"] == text)

TEST_CASE("arithmetic") {
  CHECK_VALUE(u + 50, "250");
  CHECK_VALUE(255 - u, "55");
  CHECK_VALUE(i * 3, "-21");
  CHECK_VALUE(i / 2, "-3");
  CHECK_VALUE(i % 4, "-3");
  CHECK_VALUE(u / 0, "255");
  CHECK_VALUE(-q * 0.5, "1.125");
  CHECK_VALUE(Abs(i), "7");
  CHECK_VALUE(Sqrt(f), "2.5");
  CHECK_VALUE(Min(f, 2), "2");
  CHECK_VALUE(Max(-Infinity, i), "-7");
  CHECK_VALUE(SaturatingAdd(u, u), "255");
  CHECK_VALUE(SaturatingSubtract(1, u), "0");
  CHECK_VALUE(SaturatingMultiply(i, 100), "-128");
  CHECK_VALUE(UInt<64>(18446744073709551615U), "18446744073709551615");
  CHECK_VALUE(Int<64>(-9223372036854775807 - 1), "-9223372036854775808");
}

TEST_CASE("comparisons, logic and bits") {
  CHECK_VALUE(i < 0 && 0 > i && i <= -7 && i >= -7 && i == -7 && i != 7, "1");
  CHECK_VALUE(i > -7 || i < -7 || i >= 0 || 0 <= i || !yes, "0");
  CHECK_VALUE((true && yes) && (yes || false) && (true || !yes) && !(yes && false), "1");
  CHECK_VALUE((f - f) / 0 != (f - f) / 0, "1");
  CHECK_VALUE(((u & 0x0f) | 1) ^ 3, "10");
  CHECK_VALUE(~u, "55");
  CHECK_VALUE((u >> 2) << 1, "100");
  CHECK_VALUE(i >> UInt<2>(1), "-4");
  CHECK_VALUE(PopCount(u), "3");
  CHECK_VALUE((Slice<7, 4>(u)), "12");
  CHECK_VALUE(Concat(yes, u), "456");
  CHECK_VALUE(Hash(yes), "1364076727");
  CHECK_VALUE(Select(yes, 3, u) + Select(!yes, 10, Select(yes, 20, 30)), "23");
}

TEST_CASE("conversions and vertex ids") {
  CHECK_VALUE(Cast<Int<8>>(q), "-3");
  CHECK_VALUE(WrappingCast<UInt<4>>(u), "8");
  CHECK_VALUE(SaturatingCast<UInt<4>>(u), "15");
  CHECK_VALUE(Cast<Float32>(yes) + Cast<Float32>(i), "-6");
  CHECK_VALUE(Reinterpret<UInt<8>>(i), "249");
  CHECK_VALUE(Cast<Float32>(busiest), "0");
  CHECK_VALUE(Min(busiest, NoVertex), "0");
  CHECK_VALUE(Max(busiest, VertexId()) == NoVertex, "1");
}

TEST_CASE("parameters and lists keep to their range") {
  const auto describe = [](Sketch& s) {
    s.program.Output("step", s.program.Parameter<Int<8>>("step", 0, {-2, 5}));              // @step
    s.program.Output("share", s.program.List<Fixed<2, 6>>("shares", {0.5}, 4, {0, 1})[0]);  // @shares
  };
  CHECK(Try(describe, {{{"step", "-2"}}})["step"] == "-2");
  CHECK(Try(describe, {{{"shares", "1,0"}}})["share"] == "1");
  CheckMessage(ErrorFrom([&] {
                 Try(describe, {{{"step", "-3"}}});
               }),
               "--set step=-3: -3 is out of range; step takes -2 to 5 (@step)");
  CheckMessage(ErrorFrom([&] {
                 Try(describe, {{{"shares", "1,1.5"}}});
               }),
               "--set shares=1,1.5: 1.5 is out of range; shares takes 0 to 1 (@shares)");
  CheckMessage(ErrorFrom([&] {
                 Try(describe, {{{"shares", "0.001"}}});
               }),
               "--set shares=0.001: '0.001' is not a value of Fixed<2,6>; write a number from -2 to 1.984375 that is 0 "
               "or at least 0.015625 from it. shares takes 0 to 1 (@shares)");
  CheckMessage(ErrorFrom([] {
                 Try([](Sketch& s) {
                   s.program.Parameter<Float32>("p", 2, {0, 1});  // @outside
                 });
               }),
               "@outside: the default lies outside the range; change one of them");
  CheckMessage(ErrorFrom([] {
                 Try([](Sketch& s) {
                   s.program.Parameter<Float32>("p", 1, {1, 0});  // @empty
                 });
               }),
               "@empty: this range is empty; write {least, most}");
  CheckMessage(ErrorFrom([] { Try([](Sketch& s) { s.program.Output("tiny", Float32(1e-50)); }); }),  // @tiny
               "@tiny: 1e-50 does not fit Float32; it would round to 0, so write 0 or a larger number");
}

TEST_CASE("operations on constants are folded") {
  const Trial trial = Try([](Sketch& s) {
    const Count seven = Select(Count(3) < 4, Count(2) * 3 + 1, s.graph.EdgeCount());
    s.Vertices([&](Vertex v) { UpdateVertex(s.x[v], seven); });
  });
  CHECK(trial.assigns == 0);
  CHECK(trial.program.expressions[ir::Sweeps(trial.program)[0]->updates[0].value].op == ir::Op::kConstant);
  CHECK(trial["x"] == "7 7 7 7");
}

}  // namespace
}  // namespace edgemill::test
