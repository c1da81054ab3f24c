// A float's slack follows from the design's arithmetic: errors just inside it verify, and those just outside do not.
#include <doctest/doctest.h>

#include <bit>
#include <cmath>

#include "ir/value_text.h"
#include "reference/compare.h"
#include "tests/ir/support.h"

namespace edgemill::test {
namespace {

constexpr double kUnit = 0x1p-24;
constexpr reference::Grouping kPaper{.edge_lanes = 16, .wide_sums = true};

// Vertex 0 sums the terms, and then takes `after` of the sum.
struct Summed {
  Summed(const std::vector<double>& terms, reference::Grouping grouping,
         const std::function<Float32(Float32)>& after = std::identity()) {
    std::vector<graphs::Edge> edges;
    for (const double term : terms) edges.push_back({1, 0, term});
    graph = graphs::GraphFromEdges(2, edges);
    program = RecordOnGraph([&](Program&, Graph& swept) {
      auto weights = swept.Weights<Float32>();
      auto total = swept.Property<Float32>("total");
      EachVertex(ActiveVertex(swept), [&](Vertex v) {
        auto sum = SumOf<Float32>();
        Foreach(GetOffset(v), [&](EdgeIndex j) { Reduce(weights[GetEdge(j)], sum); });
        UpdateVertex(total[v], after(sum));
      });
    });
    reference = RunReference(program, graph, {}, {.grouping = grouping});
  }

  double Value() const { return ir::ToDouble(ir::kFloat32, reference.results.properties.begin()->second[0]); }

  bool Verifies(float value) const {
    ir::Results actual = reference.results;
    actual.properties.begin()->second[0] = std::bit_cast<uint32_t>(value);
    return reference::Compare(program, graph, reference, actual).empty();
  }

  // On each side, the nearest floats beyond 99% and 101% of the slack.
  void CheckSlack(double slack) const {
    for (const double side : {-1.0, 1.0}) {
      const auto far = static_cast<float>(side * INFINITY);
      const auto inside = static_cast<float>(Value() + side * 0.99 * slack);
      const auto outside = static_cast<float>(Value() + side * 1.01 * slack);
      CHECK(Verifies(inside == Value() ? inside : std::nextafter(inside, -far)));
      CHECK(!Verifies(std::nextafter(outside, far)));
    }
  }

  graphs::Graph graph;
  ir::Program program;
  reference::Reference reference;
};

// 320 terms that cancel but for 1/4.
std::vector<double> Cancelling() {
  std::vector<double> terms;
  for (int pair = 0; pair < 160; ++pair) terms.insert(terms.end(), {100, -100});
  terms.back() += 0.25;
  return terms;
}

TEST_CASE("a sum's slack is a rounding of its terms for each level that the design adds in binary32") {
  const double magnitudes = 32000;
  Summed(Cancelling(), kPaper).CheckSlack(4 * kUnit * magnitudes);
  Summed(Cancelling(), {.edge_lanes = 26, .wide_sums = true}).CheckSlack(5 * kUnit * magnitudes);
  Summed(Cancelling(), {.edge_lanes = 16, .partitions = 3, .wide_sums = true}).CheckSlack(7 * kUnit * magnitudes);
  Summed(Cancelling(), {.edge_lanes = 16}).CheckSlack((4 + 21) * kUnit * magnitudes);
  Summed(std::vector(64, 1.5), kPaper).CheckSlack((4 + 2) * kUnit * 96);
  CHECK(!Summed(Cancelling(), kPaper).Verifies(-0.25));
}

TEST_CASE("few terms round few times") {
  Summed({1000, -999.5, 0, 0}, kPaper).CheckSlack(kUnit * 1999.5);
  Summed({0, 0.1, 0}, kPaper).CheckSlack(0);
}

TEST_CASE("later operations scale the slack, and add their own rounding") {
  const double slack = 4 * kUnit * 32000;
  Summed(Cancelling(), kPaper, [](Float32 sum) { return sum * 8; }).CheckSlack(8 * slack);
  Summed(Cancelling(), kPaper, [](Float32 sum) { return sum * sum; }).CheckSlack(2 * 0.25 * slack + slack * slack);
  Summed(Cancelling(), kPaper, [](Float32 sum) { return 1 / sum; }).CheckSlack(1 / (0.25 - slack) - 4);
  Summed(Cancelling(), kPaper, [](Float32 sum) { return Log(sum); }).CheckSlack(slack / (0.25 - slack));
  Summed(Cancelling(), kPaper, [](Float32 sum) { return sum + 1e6; }).CheckSlack(slack + 2 * kUnit * 1e6);
}

}  // namespace
}  // namespace edgemill::test
