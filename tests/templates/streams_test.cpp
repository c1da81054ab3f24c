#include <doctest/doctest.h>
#include <fmt/core.h>

#include <map>

#include "support/files.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

namespace fs = std::filesystem;

// Replaces one piece of a template, to show that a check can fail.
struct Fault {
  std::string file;
  std::string right;
  std::string wrong;
};

// The templates, benches and proofs, side by side in a scratch folder.
class Workshop {
 public:
  explicit Workshop(const Fault& fault = {}) {
    for (const char* folder : {"templates/clocks", "templates/stream", "templates/engine", "tests/templates/benches",
                               "tests/templates/proofs"}) {
      fs::copy(SourceRoot() / folder, folder_.Path());
    }
    if (fault.file.empty()) return;
    std::string text = ReadFile(folder_.Path() / fault.file);
    REQUIRE_MESSAGE(text.find(fault.right) != std::string::npos, fault.file, " no longer holds ", fault.right);
    WriteFile(folder_.Path() / fault.file, text.replace(text.find(fault.right), fault.right.size(), fault.wrong));
  }

  std::string Simulate(const std::string& bench, const std::map<std::string, int>& parameters) const {
    Command compile{{"iverilog", "-g2005", "-y.", "-o", "bench", bench + ".v"}, folder_.Path(), "iverilog"};
    for (const auto& [name, value] : parameters)
      compile.arguments.push_back(fmt::format("-P{}.{}={}", bench, name, value));
    RunTool(compile);
    return RunTool({{"vvp", "-n", "bench"}, folder_.Path(), "iverilog"});
  }

  // By induction, so for runs of any length, from any state before reset.
  std::string Prove(const std::string& proof, const std::string& templates) const {
    const std::string script = fmt::format(
        "read_verilog -formal queue_model.v fifo_contract.v {0}.v; {1}; hierarchy -check -top {0}; proc; "
        "memory_collect; memory_map; "
        "flatten; async2sync; opt_clean; check -assert; sat -tempinduct -prove-asserts -maxsteps 8",
        proof, templates);
    return RunTool({{"yosys", "-p", script}, folder_.Path(), "yosys"});
  }

 private:
  TemporaryDirectory folder_;
};

void CheckBench(const std::string& bench, const std::vector<std::map<std::string, int>>& variants, const Fault& fault) {
  const Workshop workshop;
  for (const auto& parameters : variants) {
    INFO(bench, ", variant ", &parameters - variants.data());
    CHECK_CONTAINS(workshop.Simulate(bench, parameters), "PASS");
  }
  CHECK_CONTAINS(Workshop(fault).Simulate(bench, variants.back()), "FAIL");
}

void CheckProof(const std::string& proof, const std::string& templates, const Fault& fault) {
  CHECK_CONTAINS(Workshop().Prove(proof, templates), "Induction step proven: SUCCESS");
  CHECK_CONTAINS(Workshop(fault).Prove(proof, templates), "model found for base case: FAIL");
}

const Fault kLostSpare{"em_skid_buffer.v", "in_valid_i || !spare_free_q", "in_valid_i"};
const Fault kDroppedHead{"em_fifo.v", "load || (head_valid_q && !out_ready_i)", "load"};
const Fault kEveryLanePopped{"em_neighbor_reorder.v", "out_ready_i && order_present_i[j]", "out_ready_i"};

TEST_CASE("buffers keep every item under gaps and stalls") {
  CheckBench("buffer_bench", {{{"WIDTH", 1}}, {{"WIDTH", 70}}}, kLostSpare);
  CheckBench("buffer_bench", {{{"WIDTH", 1}, {"DEPTH", 4}}, {{"WIDTH", 70}, {"DEPTH", 128}}, {{"DEPTH", 16}}},
             kDroppedHead);
}

TEST_CASE("the crossing FIFO keeps every item between clocks of any ratio") {
  CheckBench("crossing_bench",
             {{{"HALF_PERIOD", 1}}, {{"HALF_PERIOD", 3}, {"DEPTH", 16}}, {{"HALF_PERIOD", 10}}, {{"HALF_PERIOD", 23}}},
             {"em_crossing_fifo.v", "push ? next_write_gray != full_gray : write_gray_q", "write_gray_q"});
}

TEST_CASE("the gearbox passes every bit from any width to any other") {
  CheckBench("gearbox_bench",
             {{{"OUT_BITS", 32}},
              {{"OUT_BITS", 512}},
              {{"OUT_BITS", 1536}},
              {{"OUT_BITS", 832}},
              {{"IN_BITS", 192}, {"OUT_BITS", 512}},
              {{"IN_BITS", 576}, {"OUT_BITS", 256}},
              {{"OUT_BITS", 192}}},
             {"em_gearbox.v", "next >= IN", "next > IN"});
}

TEST_CASE("a RAM of any shape gives back what was written") {
  CheckBench("ram_bench",
             {{{"ULTRA", 0}},
              {{"WIDTH", 8}},
              {{"WIDTH", 80}, {"DEPTH", 3000}},
              {{"WIDTH", 33}},
              {{"WIDTH", 40}, {"DEPTH", 90000}},
              {{"DEPTH", 90000}}},
             {"em_ram.v", "member[FOLD_BITS+2+:GROUP_BITS]", "member[FOLD_BITS+1+:GROUP_BITS]"});
}

TEST_CASE("the unpacker cuts beats into items of any width") {
  CheckBench("unpacker_bench",
             {{{"WIDTH", 512}},
              {{"WIDTH", 300}},
              {{"WIDTH", 600}},
              {{"WIDTH", 1100}},
              {{"WIDTH", 64}},
              {{"WIDTH", 470}, {"BEAT_BITS", 256}},
              {{"WIDTH", 100}, {"BEAT_BITS", 256}},
              {{"WIDTH", 57}}},
             {"em_unpacker.v", "discard_i || at_last", "at_last"});
}

TEST_CASE("the burst counter covers its range exactly") {
  CheckBench("burst_bench", {{{"BURST", 2}}, {{"BURST", 64}}, {{"BURST", 16}, {"BEAT_BITS", 256}}, {{"BURST", 8}}},
             {"em_burst_counter.v", " <= before_boundary", " < before_boundary"});
}

TEST_CASE("a running reduction takes a value every step, whatever its latency") {
  CheckBench("reduction_bench",
             {{{"LATENCY", 1}}, {{"LATENCY", 2}}, {{"LATENCY", 3}}, {{"LATENCY", 8}}, {{"LATENCY", 5}}},
             {"em_running_reduction.v", " || earlier_covers_restart", ""});
}

TEST_CASE("neighbour reads come back in order through bank conflicts") {
  CheckBench("neighbor_bench",
             {{{"LANES", 2}, {"BANK_BITS", 1}}, {{"LANES", 8}, {"BANK_BITS", 4}, {"DEPTH", 16}}, {{"LANES", 5}}},
             {"em_bank_scheduler.v", "~|(ahead & other_slot)", "1'b1"});
}

TEST_CASE("the skid buffer is proved") { CheckProof("skid_buffer_proof", "read_verilog em_skid_buffer.v", kLostSpare); }

TEST_CASE("the FIFO is proved") { CheckProof("fifo_proof", "read_verilog em_fifo.v", kDroppedHead); }

TEST_CASE("neighbour reorder is proved") {
  CheckProof("reorder_proof", "read_verilog em_neighbor_reorder.v; rename fifo_contract em_fifo", kEveryLanePopped);
}

}  // namespace
}  // namespace edgemill::test
