// The hardware's float sums against the slack that is derived for them.
#include <doctest/doctest.h>

#include <cmath>
#include <random>

#include "tests/algorithms/execute.h"
#include "tests/algorithms/shapes.h"

namespace edgemill::test {
namespace {

TEST_CASE("sums that cancel lie within their slack, on chip and partitioned, in either width") {
  std::mt19937 random(1);
  for (const double sum_bits : {32, 64}) {
    const Hardware hardware = SmallHardware({{"edge_lanes", 5}, {"sum_bits", sum_bits}, {"chip_vertices", 64}});
    for (const uint32_t vertices : {60, 300}) {
      EdgeList list = RandomGraph(vertices, 6000, vertices);
      for (auto& edge : list.edges)
        edge.weight = std::ldexp(static_cast<int32_t>(random()), static_cast<int>(random() % 6) - 30);
      CheckColumn(Outcome("spmv", Build(list), {}, hardware)["y"], textbook::Product(list, Column(vertices, 1)), 0,
                  2e-3);
    }
  }
}

TEST_CASE("a design that sums in binary32 does not pass for one that sums in binary64") {
  EdgeList row{2, {{0, 0, 1}}};
  row.edges.insert(row.edges.end(), 1000, {0, 1, 0x1p-28});
  rtlgen::Design design =
      DesignOf("spmv", SmallHardware({{"edge_lanes", 5}, {"sum_bits", 32}, {"chip_vertices", 64}}).schedule);
  CHECK(api::SimulateDesign(design, Build(row), {.quick_build = true}).verified);
  design.dataflow.schedule.sum_bits = 64;
  CHECK(api::SimulateDesign(design, Build(row), {.quick_build = true}).status == api::Status::kMismatch);
}

}  // namespace
}  // namespace edgemill::test
