#include <doctest/doctest.h>

#include <algorithm>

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

ir::DataflowNode& NodeOf(Dataflow& design, ir::Module module) {
  return *std::ranges::find(design.nodes, module, &ir::DataflowNode::module);
}

ir::Link& LinkOf(Dataflow& design, ir::Payload payload) {
  return *std::ranges::find(design.links, payload, &ir::Link::payload);
}

ir::WireSource& FirstTap(Dataflow& design, ir::WireSource::Kind kind) {
  return std::ranges::find(design.wires, kind, [](const ir::Wire& wire) { return wire.from.kind; })->from;
}

void CheckRefused(const std::string& fault, const std::function<void(Dataflow&)>& damage) {
  Dataflow design = Sound();
  damage(design);
  CHECK_CONTAINS(ErrorFrom<InternalError>([&] { ir::Verify(design); }), fault);
}

TEST_CASE("the verifier refuses broken modules") {
  using enum ir::Module;
  CheckRefused("no error", [](Dataflow&) {});
  CheckRefused("names two nodes", [](Dataflow& d) { d.nodes[1].name = d.nodes[0].name; });
  CheckRefused("module 7 of pipeline 0 must appear once",
               [](Dataflow& d) { NodeOf(d, kEdgeTagger).module = kEdgeJoin; });
  CheckRefused("of pipeline 1 must appear once", [](Dataflow& d) { d.schedule.channels = 2; });
  CheckRefused("leaves its die", [](Dataflow& d) { ++NodeOf(d, kEdgeTagger).die; });
}

TEST_CASE("the verifier refuses broken links") {
  using enum ir::Payload;
  CheckRefused("node 9999 does not exist", [](Dataflow& d) { LinkOf(d, kStep).to.node = 9999; });
  CheckRefused("is no such stream port", [](Dataflow& d) { LinkOf(d, kStep).from.port = "side"; });
  CheckRefused("is no such stream port", [](Dataflow& d) { std::swap(LinkOf(d, kStep).from, LinkOf(d, kStep).to); });
  CheckRefused(" takes ", [](Dataflow& d) { std::swap(LinkOf(d, kStep).to, LinkOf(d, kRanges).to); });
  CheckRefused("carries nothing", [](Dataflow& d) { LinkOf(d, kStep).fields.clear(); });
  CheckRefused("is not linked", [](Dataflow& d) { LinkOf(d, kStep) = LinkOf(d, kRanges); });
}

TEST_CASE("the verifier refuses broken wires") {
  using enum ir::WireSource::Kind;
  CheckRefused("an output that does not exist", [](Dataflow& d) { FirstTap(d, kOutput).port = "side"; });
  CheckRefused("reads outside its source", [](Dataflow& d) { FirstTap(d, kOutput).offset += 100'000; });
  CheckRefused("a link that does not exist", [](Dataflow& d) { FirstTap(d, kLinkMoves).index = 9999; });
}

TEST_CASE("the Verilog's instances and buffers follow the graph") {
  Dataflow design = Sound();
  NodeOf(design, ir::Module::kEdgeTagger).name = "renamed_tagger";
  LinkOf(design, ir::Payload::kStep).depth = 8192;
  const rtlgen::Sources sources = rtlgen::GenerateVerilog(design);
  const std::string& top = sources.files.at("rtl/" + sources.top + ".v");
  CHECK(top.find("renamed_tagger (") != std::string::npos);
  CHECK(top.find("(8192)") != std::string::npos);
}

}  // namespace
}  // namespace edgemill::test
