#include <doctest/doctest.h>

#include <regex>

#include "dsl/load_program.h"
#include "edgemill/edgemill.h"
#include "rtlgen/netlist/template_library.h"
#include "rtlgen/replace/working_copy.h"
#include "sim/board/build/parts.h"
#include "support/hash.h"
#include "tests/api/workbench/edits.h"
#include "tests/common/workspace.h"

namespace edgemill::test {
namespace {

const std::string kRunMine = "edgemill run bfs g.txt --replace carry_accumulator=mine.v" + kQuick;

std::string PerLane() { return ReadFile(SourceRoot() / "examples/tutorial/per_lane.v"); }

TEST_CASE_FIXTURE(Workspace, "every module is listed, and its working copy is taken as it is") {
  const std::string list = Expect(0, "edgemill module").output;
  CHECK_CONTAINS(list, "  16 carry_accumulator     Joins the parts of a vertex that spans lines.\n");
  CHECK_CONTAINS(list, "   6 butterfly ");
  for (const auto& [module, file] : rtlgen::TemplateFiles()) {
    if (module.starts_with("em_test_")) continue;
    const std::string name = module.substr(3);
    CHECK_CONTAINS(list, " " + name + " ");
    Write("copy.v", rtlgen::WorkingCopy(name));
    CHECK(rtlgen::LoadUserModule(name, Path("copy.v")).verilog.ends_with(ReadFile(file)));
  }
}

TEST_CASE_FIXTURE(Workspace, "a working copy runs unchanged, is reported by its hash, and is never written over") {
  Expect(0, "edgemill module carry_accumulator -o mine.v");
  const nlohmann::json mine = Report(0, kRunMine), ours = Report(0, "edgemill run bfs g.txt" + kQuick);
  CHECK(mine["cycles"] == ours["cycles"]);
  CHECK(ours["replaced"].empty());
  CHECK(mine["replaced"] == nlohmann::json{{{"module", "carry_accumulator"},
                                            {"file", "mine.v"},
                                            {"sha256", Shell("sha256sum mine.v").substr(0, 64)}}});
  Write("mine.v", PerLane());
  CheckMessage(Complaint(2, "edgemill module carry_accumulator -o mine.v"),
               "error: mine.v is there already, and may hold your work; remove it, or choose another name");
  CHECK_CONTAINS(Complaint(2, kRunMine + " --json mine.v"), "mine.v");
  CHECK(Read("mine.v") == PerLane());
}

TEST_CASE_FIXTURE(Workspace,
                  "a file is taken as editors save it, in any style of header, and with modules of its own") {
  const std::string plain = R"(`timescale 1ns / 1ps
module pass (a, y); parameter W = 1; input [W-1:0] a; output [W-1:0] y; assign y = a; endmodule
module select (index_i, word0_i, word1_i, word2_i, word3_i, word_o);  // module "in a comment"
  parameter WIDTH = 1;
  input [1:0] index_i;
  input [WIDTH-1:0] word0_i, word1_i, word2_i, word3_i;
  output [WIDTH-1:0] word_o;
  wire [4*WIDTH-1:0] words = {word3_i, word2_i, word1_i, word0_i};
  pass #(.W(WIDTH)) p (.a(words[index_i*WIDTH+:WIDTH]), .y(word_o));
endmodule
)";
  Write("my select.sv", "\xEF\xBB\xBF" + std::regex_replace(plain, std::regex("\n"), "\r\n"));
  const Accelerator design(
      Algorithm::Load("bfs"),
      {.preset = Preset::kNarrow, .tune = {{"chip_vertices", 4096}}, .replace = {{"select4", Path("my select.sv")}}});
  const Simulation run = design.Simulate(GraphData::Load(Path("g.txt")), {.set = {{"source", 7}}, .quick_build = true});
  CHECK(run.Values<int>("depth") == std::vector{0, 1, 2, 2, 3, 4});
  design.Write(Path("out"));
  CHECK_CONTAINS(Read("out/files.f"), "rtl/edgemill_bfs_em_select4.sv\n");
}

TEST_CASE_FIXTURE(Workspace, "a file that cannot stand in for the module is refused before any build, with its line") {
  const std::string remedy = "; `edgemill module carry_accumulator` writes one to start from";
  const auto edited = [](const Edits& edits) { return Edited(PerLane(), edits); };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "mine.v defines no module" + remedy},
      {std::string("\xFF\xFEm\0o\0d\0", 8), "mine.v is not text in ASCII or UTF-8; save it as such"},
      {"module a; endmodule module b; endmodule",
       "mine.v defines several modules; name the one that replaces carry_accumulator em_carry_accumulator"},
      {rtlgen::WorkingCopy("drain"),
       "mine.v:…: this module is drain, and not carry_accumulator; write --replace drain=mine.v"},
      {PerLane() + "module em_fifo; endmodule module carry_accumulator; endmodule",
       "mine.v:49: Edgemill has a module em_fifo of its own; rename yours, or give it a --replace of its own"},
      {"`include \"more.vh\"\n" + PerLane(),
       "mine.v:1: a replacement cannot include another file; put that text in this one"},
      {edited({{"ENABLE_FANOUT = 2, ", ""},
               {"input  wire reset_i,", "input wire rst,"},
               {"input  wire clk_i", "output wire clk_i"}}),
       "mine.v:3: the module lacks the parameter ENABLE_FANOUT\nmine.v:3: the module lacks the port reset_i\n"
       "mine.v:9: clk_i must be an input\nmine.v:10: carry_accumulator has no port rst, so nothing would be joined to "
       "it" +
           remedy},
      {edited({{"[VERTICES*TERM_BITS-1:0]   in_partials_i", "[VERTICES*TERM_BITS:0] in_partials_i"}}),
       "mine.v:18: in_partials_i has 33 bits, but in this design it must have 32"},
      {edited({{"    out_last_o     <= in_last_i;\n", ""}}), "mine.v:23: nothing drives the output out_last_o"},
      {edited({{"<= in_last_i;", "<= in_last_i"}}), "mine.v:47: syntax error…"},
      {edited({{"endmodule", "helper one ();\nendmodule"}}),
       "mine.v:…: Cannot find file containing module: 'helper'; a replacement must define it, or a compiled folder "
       "list its file in files.f…"},
  };
  for (const auto& [text, message] : cases) {
    Write("mine.v", text);
    CheckMessage(FirstLines(Complaint(2, "edgemill compile bfs -o out --replace carry_accumulator=mine.v" + kSmall), 4),
                 "error: " + message);
  }
  CHECK_FALSE(exists(Path("out")));
}

TEST_CASE_FIXTURE(Workspace, "a replacement is refused where it would have no effect, or nothing knows it") {
  Write("mine.v", PerLane());
  Expect(0, "edgemill module drain -o drain.v");
  const std::string mine = " --replace carry_accumulator=mine.v";
  for (const auto& [command, message] : std::vector<std::pair<std::string, std::string>>{
           {"run bfs g.txt --replace adder=mine.v", "there is no module 'adder'; `edgemill module` lists them"},
           {"run bfs g.txt --replace mine.v", "--replace mine.v: write NAME=FILE"},
           {"run bfs g.txt" + mine + mine, "--replace carry_accumulator is given twice"},
           {"run bfs g.txt --replace drain=drain.v",
            "--replace drain: this design, which is bfs on the pipeline, has no drain; `edgemill module` says where "
            "each one is used"},
           {"run bfs g.txt --backend reference" + mine, "--replace needs hardware, and --backend reference has none"},
           {"run spmv g.txt --backend model --preset narrow --tune engine=scheduled --replace drain=drain.v",
            "the cycle model knows only Edgemill's own modules, but drain is drain.v; simulate the RTL"},
           {"synth bfs --estimate" + mine,
            "--estimate knows only Edgemill's own modules, but carry_accumulator is mine.v; leave it out"}}) {
    CheckMessage(Complaint(2, "edgemill " + command), "error: " + message);
  }
}

TEST_CASE_FIXTURE(Workspace, "explore synthesises a replaced module, and keeps no result of an earlier version of it") {
  const std::string explore = "edgemill explore bfs g.txt --sweep vertex_lanes=1" + kQuick;
  const nlohmann::json ours = Report(0, explore)["points"][0];
  Write("mine.v", PerLane());
  const nlohmann::json mine = Report(0, explore + " --replace carry_accumulator=mine.v")["points"][0];
  CHECK(mine["replaced"]["carry_accumulator"] == HashOfFile(PerLane()));
  CHECK(mine["resources"]["lut"] < ours["resources"]["lut"]);
  CHECK(mine["file"] != ours["file"]);
}

size_t PartsThatDiffer(const rtlgen::Design& before, const rtlgen::Design& after) {
  const sim::Parts one = sim::CutIntoParts(before), other = sim::CutIntoParts(after);
  REQUIRE(one.parts.size() == other.parts.size());
  size_t count = one.root.files == other.root.files ? 0 : 100;
  for (size_t i = 0; i < one.parts.size(); ++i)
    count += one.parts[i].sources.files == other.parts[i].sources.files ? 0 : 1;
  return count;
}

TEST_CASE_FIXTURE(Workspace, "an edit changes only the part of the simulator that it is in") {
  Write("other.cpp", Edited(ReadFile(SourceRoot() / "algorithms/bfs.cpp"),
                            {{"depth[from], 1)", "depth[from], 2)"}, {"Vertex v = ", "\n\nVertex v = "}}));
  CHECK(PartsThatDiffer(DesignOf("bfs", {}), DesignOf(Path("other.cpp"), {})) == 1);
  CHECK(PartsThatDiffer(WithEdited("bfs", {}, "edge_tagger", {}),
                        WithEdited("bfs", {}, "edge_tagger", {{"integer i, place;", "integer place, i;"}})) == 1);
}

}  // namespace
}  // namespace edgemill::test
