// Fan-out trees, on the Yosys netlist.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>

#include "dsl/load_program.h"
#include "rtlgen/design.h"
#include "rtlgen/modules/fanout_trees.h"
#include "sim/synth/synthesis.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

constexpr const char* kLanes = R"(
module lanes (input wire clk, input wire [{0}-1:0] held, input wire [32*8-1:0] values, output wire [32*8-1:0] terms);
  wire [32*{0}-1:0] leaves;
  edgemill_invariant_em_fanout_tree #({1}) tree (.clk_i(clk), .data_i(held), .data_o(leaves));
  genvar j;
  for (j = 0; j < 32; j = j + 1) begin : g_lane
    edgemill_invariant_kernel_process kernel (
      .clk_i(clk), .enable_i(1'b1), .held_i(leaves[j*{0}+:{0}]), .vertex_i(0), .edge_i(0),
      .neighbor_i(values[j*8+:8]), .term_o(terms[j*8+:8]));
  end
endmodule
)";

// Synthesises the design's 32 Process kernels behind its tree, and nothing else, so that no other net has more loads.
uint32_t HighestFanout(std::vector<ir::Tuning> tunings) {
  tunings.push_back({"edge_lanes", 32});
  const rtlgen::Design design = rtlgen::CompileDesign(
      dsl::LoadProgram(SourceRoot() / "tests/ir/passes/programs/invariant.cpp"), {{ir::Preset::kPaper, tunings}});
  const auto tree = std::ranges::find(design.dataflow.nodes, "process_invariants_tree", &ir::DataflowNode::name);
  std::string settings;
  for (const ir::Setting& setting : tree->settings) {
    settings += fmt::format("{}.{}({})", settings.empty() ? "" : ", ", setting.name, setting.number);
  }
  rtlgen::Sources sources{
      "lanes", {{"rtl/lanes.v", fmt::format(fmt::runtime(kLanes), tree->settings.front().number, settings)}}};
  for (const char* module : {"kernel_process", "em_fanout_tree", "em_copy_register"}) {
    const std::string file = fmt::format("rtl/edgemill_invariant_{}.v", module);
    sources.files[file] = design.verilog.files.at(file);
  }
  return sim::Synthesise(sources).highest_fanouts.front().loads;
}

TEST_CASE("a fan-out tree keeps to its bounds") {
  CHECK(rtlgen::PlanFanoutTree({}, 16, 2).levels == 0);
  CHECK(rtlgen::PlanFanoutTree({.fanout_threshold = 0}, 32, 64).levels == 0);
  const rtlgen::FanoutTree by_fanout = rtlgen::PlanFanoutTree({.fanout = 4}, 32, 2);
  CHECK(by_fanout.leaves == 32);
  CHECK(by_fanout.levels == 3);
  CHECK(by_fanout.nodes == 32 + 8 + 2);
  const rtlgen::FanoutTree by_nodes = rtlgen::PlanFanoutTree({.fanout_nodes = 10}, 32, 2);
  CHECK(by_nodes.nodes == 10);
  CHECK(by_nodes.fanout == 4);
}

TEST_CASE("an invariant's fan-out falls to the bound, and its copies survive synthesis") {
  CHECK(HighestFanout({{"fanout_threshold", 0}}) == 32);
  CHECK(HighestFanout({{"fanout_threshold", 16}, {"fanout", 4}}) == 4);
}

}  // namespace
}  // namespace edgemill::test
