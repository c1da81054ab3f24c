#include <doctest/doctest.h>

#include <algorithm>
#include <regex>

#include "dsl/load_program.h"
#include "ir/dataflow/verify.h"
#include "rtlgen/design.h"
#include "rtlgen/generate.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

using ir::Dataflow;

const Dataflow& Sound() {
  static const Dataflow design = rtlgen::CompileDesign(dsl::LoadProgram("bfs"), {{ir::Preset::kNarrow}}).dataflow;
  return design;
}

ir::DataflowNode& NodeOf(Dataflow& design, std::string_view name) {
  return *std::ranges::find(design.nodes, name, &ir::DataflowNode::name);
}

template <typename Connection>
Connection& Into(const Dataflow& design, std::vector<Connection>& all, std::string_view port) {
  return *std::ranges::find(all, port, [&](const Connection& connection) { return design.NameOf(connection.to); });
}

ir::Link& Steps(Dataflow& design) { return Into(design, design.links, "edge_tagger.in"); }
ir::Wire& Rows(Dataflow& design) { return Into(design, design.wires, "block_sequencer.graph_rows"); }

void CheckRefused(const std::string& fault, const std::function<void(Dataflow&)>& damage) {
  Dataflow design = Sound();
  damage(design);
  CHECK_CONTAINS(ErrorFrom<InternalError>([&] { ir::Verify(design); }), fault);
}

TEST_CASE("the verifier refuses broken modules") {
  CheckRefused("no error", [](Dataflow&) {});
  CheckRefused("vertex_source names two nodes", [](Dataflow& d) { d.nodes[1].name = d.nodes[0].name; });
  CheckRefused("module 7 of pipeline 0 must appear once", [](Dataflow& d) { NodeOf(d, "edge_tagger").number = 8; });
  CheckRefused("module 1 of pipeline 1 must appear once", [](Dataflow& d) { d.schedule.channels = 2; });
  CheckRefused("edge_scheduler.out leaves its die", [](Dataflow& d) { ++NodeOf(d, "edge_tagger").die; });
  CheckRefused("leaves its die", [](Dataflow& d) { ++NodeOf(d, "count_steps").die; });
}

TEST_CASE("the verifier holds links to the descriptions") {
  CheckRefused("of node 9999 does not exist", [](Dataflow& d) { Steps(d).to.node = 9999; });
  CheckRefused("edge_tagger.in is no stream output", [](Dataflow& d) { std::swap(Steps(d).from, Steps(d).to); });
  CheckRefused("bits of step, not ", [](Dataflow& d) { Steps(d).from = Into(d, d.links, "edge_scheduler.in").from; });
  CheckRefused("edge_tagger.in takes ",
               [](Dataflow& d) { ++d.nodes[Steps(d).to.node].ports[Steps(d).to.port].payload.fields.back().bits; });
  CheckRefused("edge_scheduler.out has 2 of its 1 links", [](Dataflow& d) { d.links.push_back(Steps(d)); });
  CheckRefused("offset_request.request has 2 of its 3 links", [](Dataflow& d) { d.links.erase(d.links.begin()); });
}

TEST_CASE("the verifier holds wires to the descriptions") {
  CheckRefused("block_sequencer.graph_rows has 31 of its 32 bits", [](Dataflow& d) { --Rows(d).from.width; });
  CheckRefused("block_sequencer.graph_rows has 64 of its 32 bits", [](Dataflow& d) { d.wires.push_back(Rows(d)); });
  CheckRefused("controller.memory_idle has 1 of its 2 bits", [](Dataflow& d) {
    d.wires.erase(d.wires.begin() + (&Into(d, d.wires, "controller.memory_idle") - d.wires.data()));
  });
  CheckRefused("control_port.arguments lacks the bits", [](Dataflow& d) { ++Rows(d).from.width; });
  CheckRefused("control_port.arguments lacks the bits", [](Dataflow& d) { Rows(d).from.field = 9999; });
  CheckRefused("edge_tagger.in is no control input", [](Dataflow& d) { Rows(d).to = Steps(d).to; });
  CheckRefused("edge_scheduler.out is no control output", [](Dataflow& d) { Rows(d).from.at = Steps(d).from; });
}

TEST_CASE("a top module names the fields of records, and never counts their bits") {
  const rtlgen::Sources sources = rtlgen::GenerateVerilog(Sound());
  const std::string& top = sources.files.at("rtl/" + sources.top + ".v");
  CHECK_CONTAINS(top, ".reads_edges_i(controller_state_reads_edges)");
  CHECK_CONTAINS(top, ".block_first_row_i(block_unpacker_item_first_row)");
  CHECK_FALSE(std::regex_search(top, std::regex(R"(\w\[\d+(:[1-9]\d*)?\])")));
}

TEST_CASE("the Verilog's instances and buffers follow the graph") {
  Dataflow design = Sound();
  Steps(design).depth = 8192;
  NodeOf(design, "edge_tagger").name = "renamed_tagger";
  const rtlgen::Sources sources = rtlgen::GenerateVerilog(design);
  const std::string& top = sources.files.at("rtl/" + sources.top + ".v");
  CHECK(top.find("renamed_tagger (") != std::string::npos);
  CHECK(top.find("(8192)") != std::string::npos);
}

}  // namespace
}  // namespace edgemill::test
