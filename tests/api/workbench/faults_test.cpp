// Broken modules, and what a run says of them.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "api/workbench/simulation.h"
#include "tests/algorithms/shapes.h"
#include "tests/api/workbench/edits.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

std::string ProblemsOf(const api::Run& run) { return fmt::to_string(fmt::join(run.problems, "\n")); }

void CheckFinding(const Hardware& hardware, const std::string& module, const Edits& edits, api::Status status,
                  const std::string& finding) {
  const api::Run run =
      RunQuick(WithEdited("bfs", hardware, module, edits), Build(RandomGraph(60, 400, 3)), kSourceZero);
  CHECK(run.status == status);
  CheckMessage(ProblemsOf(run), finding + "\nall of this design is Edgemill's own, except that " + module +
                                    " is mine.v\nlook at cycles … to …: add --trace fault.fst --trace-cycles …");
}

TEST_CASE("a broken handshake is named with its module, link and cycle") {
  const std::string passes = "assign {out_valid_o, in_ready_o} = {in_valid_i, out_ready_i};";
  const std::string toggle = "reg odd = 0; always @(posedge clk_i) odd <= !odd;\n";
  const std::string start = "cycle …, link offset_receive.out -> offset_match.in: offset_receive (mine.v) ";
  CheckFinding(SmallHardware(), "offset_receive",
               {{"assign out_valid_o   = in_valid_i && complete;",
                 toggle + "assign out_valid_o = in_valid_i && complete && (odd || out_ready_i);"}},
               api::Status::kBreach, start + "withdrew an item that had waited for ready since cycle …");
  CheckFinding(SmallHardware(), "offset_request",
               {{passes, toggle + passes},
                {"{in_last_i, in_slots_i,", "{in_last_i, out_ready_i || odd ? in_slots_i : ~in_slots_i,"}},
               api::Status::kBreach,
               "cycle …, link offset_request.out -> offset_receive.in: offset_request (mine.v) changed `slots` from "
               "'h… to 'h… in an item that had waited for ready since cycle …");
}

TEST_CASE("a broken contract is named likewise") {
  using enum api::Status;
  const std::string carry = "cycle …, link carry_accumulator.out -> vertex_update.in: carry_accumulator (mine.v) ";
  CheckFinding(SmallHardware(), "carry_accumulator", {{"!reset_i && advance[OWN] && full", "!reset_i"}}, kBreach,
               carry + "gave more items than it has taken");
  CheckFinding(SmallHardware(), "carry_accumulator", {{"out_vertices_o} <= kept;", "out_vertices_o} <= kept + 1'b1;"}},
               kBreach,
               carry +
                   "changed `vertices`, bits 0 to 63, from 'h… to 'h… in the item that it took in cycle …, or else "
                   "lost, repeated or reordered an item");
  const std::string banks = "cycle …, link bank_scheduler.out -> vertex_cache.in: bank_scheduler (mine.v) ";
  CheckFinding(SmallHardware(), "bank_scheduler", {{"waiting[j] && ~|(ahead & other_slot)", "waiting[j]"}}, kBreach,
               banks + "granted lanes … and …, which want different rows of bank …");
  CheckFinding(SmallHardware(), "bank_scheduler", {{"slot_q <= slots[j];", "slot_q <= slots[0];"}}, kBreach,
               banks + "gave 'h… in `slots` of lane …, where the next to give was 'h…, from cycle …");
  CheckFinding(TwoEngines(), "butterfly", {{"<= {midway_q, in_valid_i}", "<= {2{in_valid_i}}"}}, kBreach,
               "cycle …, link p…_butterfly.out -> p…_line_process.in: p…_butterfly (mine.v) took 1 cycles over an "
               "item, where other modules count on 2");
}

TEST_CASE("a hang is blamed on the module that holds the rest up") {
  using enum api::Status;
  const std::string stopped = "the design has stopped moving; cycle …, link ";
  CheckFinding(SmallHardware(), "carry_accumulator", {{"!reset_i && advance[OWN] && full", "1'b0"}}, kHung,
               stopped +
                   "carry_accumulator.out -> vertex_update.in: carry_accumulator (mine.v) took an item, and has given "
                   "nothing for it or for the … after it");
  CheckFinding(SmallHardware(), "vertex_source", {{"assign out_valid_o = counting_q", "assign out_valid_o = 1'b0"}},
               kHung,
               stopped + "vertex_source.out -> vertex_store.in: vertex_source (mine.v) has never given an item there");
}

TEST_CASE("one of Edgemill's modules is not accused without the replacement that it holds") {
  CheckFinding(SmallHardware(), "fifo", {{"assign in_ready_o  = !stored_q[ADDRESS_BITS];", "assign in_ready_o = 0;"}},
               api::Status::kHung, "the design has stopped moving; cycle …, link …: … (whose fifo is mine.v) …");
}

TEST_CASE("a fault as the design powers up is the run's, like any other") {
  const auto check = [](const std::string& added, const std::string& finding) {
    CheckFinding(SmallHardware(), "edge_tagger", {{"endmodule", added + "\nendmodule"}}, api::Status::kBreach, finding);
  };
  check("initial $fatal(1, \"no\");",
        "mine.v:…, cycle 0: the Verilog failed an assertion, or called $stop, $error or $fatal");
  check(
      "reg [3:0] n; reg [63:0] x;"
      "always @(posedge clk_i) for (n = 0; n < 16 || x == 7; n = n + 1) begin x = x * 3 + 1; if (x == 9) $stop; end",
      "cycle …: simulated time has stopped, so a `for` or a `while` in the Verilog never ends");
}

TEST_CASE("Verilog that stops the simulation is named with its line") {
  CheckFinding(
      SmallHardware(), "edge_tagger",
      {{"endmodule",
        "reg [15:0] age = 0; always @(posedge clk_i) begin age <= age + 1; assert (age < 300); end\nendmodule"}},
      api::Status::kBreach, "mine.v:…, cycle 301: the Verilog failed an assertion, or called $stop, $error or $fatal");
}

// Vertex 9 takes its depth from vertex 2, whose edge comes in the first of its lines.
EdgeList FarHub() {
  EdgeList list{40, {{0, 1}, {1, 2}, {2, 9}}};
  for (uint32_t other = 10; other < 40; ++other) list.edges.push_back({other, 9});
  return list;
}

TEST_CASE("a mismatch is traced to its first sweep and vertex, with the terms and the cycles") {
  const Edits forgets{{"closes_late[lane] ? closed : ", ""}};
  const rtlgen::Design design = WithEdited("bfs", SmallHardware(), "carry_accumulator", forgets);
  const api::Run run = RunQuick(design, Build(FarHub()), kSourceZero);
  CheckMessage(ProblemsOf(run),
               "the run made 3 iterations, but the reference made 4\n"
               "depth of vertex 9 is 4294967295, but the reference has 3\n" +
                   PlaceInShipped("bfs", "UpdateVertex") +
                   ": the first wrong value is in sweep 3: depth of vertex 9 became 4294967295, but should be 3\n"
                   "the design holds that vertex in slot 9, and so in vertex lane 0\n" +
                   PlaceInShipped("bfs", "MinOf") +
                   ": its terms should have been 3 from vertex 2, 30 that change nothing\n"
                   "all of this design is Edgemill's own, except that carry_accumulator is mine.v\n"
                   "look at cycles … to …: add --trace fault.fst --trace-cycles …");
  REQUIRE(run.fault.has_value());
  CHECK(run.fault->cycles.first < run.fault->cycles.last);
  CHECK(run.fault->cycles.last - run.fault->cycles.first < run.hardware->counters.cycles.compute / 3);
}

TEST_CASE("so it is on the scheduled engine, beyond the chip and in thin sweeps") {
  const Edits spoils{
      {".reduced_i(reduced_terms_i[i*TERM_BITS+:TERM_BITS])",
       ".reduced_i(reduced_terms_i[i*TERM_BITS+:TERM_BITS] == 150 ? 149 : reduced_terms_i[i*TERM_BITS+:TERM_BITS])"}};
  const Hardware beyond = Saving({{"chip_vertices", 256}, {"tile_vertices", 256}});
  const api::Run run = RunQuick(WithEdited("bfs", beyond, "slot_update", spoils), Build(Path(600)), kSourceZero);
  REQUIRE(run.fault.has_value());
  REQUIRE(run.fault->value.has_value());
  CHECK(run.hardware->is_partitioned);
  CHECK(run.fault->sweep == 150);
  CHECK(run.fault->value->vertex == "150");
  CHECK(run.fault->value->actual == "149");
  CHECK(run.fault->value->reductions.at(0).terms == std::vector<api::WrongValue::Term>{{"149", "150"}});
}

TEST_CASE("a wrong total is traced too, and a loop that it keeps going is stopped") {
  const Edits never_rests{
      {".done_o(done_o), .total_o(total_o));", ".done_o(done_o), .total_o()); assign total_o = ~0;"}};
  const api::Run run =
      RunQuick(WithEdited("bfs", SmallHardware(), "vertex_update", never_rests), Build(FarHub()), kSourceZero);
  CHECK(run.status == api::Status::kHung);
  CheckMessage(FirstLines(ProblemsOf(run), 2),
               "the run was stopped after 25 iterations, since the reference ends after 4\n" +
                   PlaceInShipped("bfs", "ActiveVertex") +
                   ": every vertex is right until sweep 5, but the program does not run that sweep; so a total that "
                   "ends a loop, or the controller, is wrong");
}

TEST_CASE("a total that ends a loop early is not blamed on a vertex") {
  const Edits rests{{".done_o(done_o), .total_o(total_o));", ".done_o(done_o), .total_o()); assign total_o = 0;"}};
  const api::Run run =
      RunQuick(WithEdited("bfs", SmallHardware(), "vertex_update", rests), Build(FarHub()), kSourceZero);
  CHECK(std::ranges::count(run.problems, "so a total that ends a loop, or the controller, is wrong") == 1);
}

TEST_CASE("a right run is never accused, whatever the design leaves out or does in place") {
  const graphs::Graph graph = Build(BothWays(RandomGraph(300, 900, 3)));
  const std::vector<std::pair<const char*, Hardware>> cases{{"pagerank", SmallHardware()},
                                                            {"wcc-jump", SmallHardware()},
                                                            {"sssp", Saving()},
                                                            {"mis", Saving()},
                                                            {"pagerank", TwoEngines()}};
  for (const auto& [algorithm, hardware] : cases) {
    INFO(algorithm);
    const rtlgen::Design& design = DesignOf(algorithm, hardware.schedule);
    const api::RunOptions options{.quick_build = true};
    const api::Run run = api::SimulateDesign(design, graph, options);
    REQUIRE(run.verified);
    host::Image image = host::BuildImage(design.dataflow, design.board, graph, run.inputs);
    api::Simulator simulator(design, graph);
    api::Run unused;
    simulator.Open(image, run.results, options, unused);
    const auto found =
        simulator.Retrace(image, run.inputs, reference::ReplayOf(run.results, {}, image.grouping), UINT64_MAX);
    CHECK((found ? found->lines.front() : "") == "");
  }
}

}  // namespace
}  // namespace edgemill::test
