#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "rtlgen/estimate.h"
#include "rtlgen/fit.h"
#include "rtlgen/netlist/template_library.h"
#include "sim/source_files.h"
#include "support/files.h"
#include "target/rams.h"
#include "tests/api/handover/sample.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

// Runs Yosys only until it has mapped the memories.
target::Resources MappedRams(const rtlgen::Sources& sources) {
  const TemporaryDirectory folder;
  std::string script = "read_verilog -defer -sv";
  for (const std::string& file : sim::WriteSources(sources, folder.Path())) script += " " + file;
  script += "; synth_xilinx -family xcup -run begin:map_ffram -top " + sources.top +
            "; flatten; tee -q -o stat.json stat -json";
  RunTool({{"yosys", "-q", "-p", script}, folder.Path(), "yosys"});
  const std::string statistics = ReadFile(folder.Path() / "stat.json");
  const auto count = [&](const std::string& cell) {
    const size_t at = statistics.find('"' + cell + "\":");
    return at == std::string::npos ? 0 : std::stod(statistics.substr(at + cell.size() + 3));
  };
  return {.bram36 = count("RAMB36E2") + count("RAMB18E2") / 2, .uram = count("URAM288")};
}

TEST_CASE("RAMs take as many blocks as Yosys gives them") {
  std::string verilog = "module top;\n";
  target::Resources expected;
  int count = 0;
  using enum target::RamKind;
  const auto add = [&](const target::RamShape& shape, target::RamKind kind) {
    verilog += fmt::format("  (* keep *) em_ram #({}, {}, {}, {:d}) ram{} ();\n", shape.width, shape.depth,
                           std::bit_width(shape.depth - 1), kind == kUltra, count++);
    const target::Resources blocks = MapRam(kind, shape).blocks;
    expected += blocks;
    return blocks.uram;
  };
  CHECK(add({32, 73728}, kUltra) == 9);
  CHECK(add({33, 16384}, kUltra) == 2);  // Two items of four bytes share a word.
  CHECK(add({37, 16384}, kUltra) == 3);  // Four of five bytes share three.
  CHECK(add({17, 20480}, kUltra) == 2);
  CHECK(add({73, 256}, kUltra) == 2);
  add({37, 10240}, kBlock);
  add({5, 20480}, kBlock);
  add({33, 256}, kBlock);
  rtlgen::Sources sources{"top", {{"top.v", verilog + "endmodule\n"}}};
  rtlgen::AddTemplates(sources);
  const target::Resources mapped = MappedRams(sources);
  CHECK(mapped.uram == expected.uram);
  CHECK(mapped.bram36 == expected.bram36);
}

TEST_CASE("synth --estimate reports by module and die, and claims no clock") {
  const TemporaryDirectory folder;
  const auto estimate = [&](const std::string& tuning) {
    REQUIRE(RunEdgemill({"synth", "bfs", "--estimate", "--tune", tuning, "--json", folder.Path() / "r.json"}).status ==
            0);
    return nlohmann::json::parse(ReadFile(folder.Path() / "r.json"));
  };
  const nlohmann::json report = estimate("edge_lanes=8");
  CHECK(report["timing"] == "unchecked");
  CHECK(report["delay_ns"].is_null());
  CHECK(report["fits"] == true);
  for (const char* parts : {"modules", "dies"}) {
    double luts = 0;
    for (const nlohmann::json& part : report[parts]) luts += part["resources"]["lut"].get<double>();
    CHECK(luts == report["resources"]["lut"]);
  }
  CHECK(estimate("edge_lanes=16")["resources"]["lut"] > 1.3 * report["resources"]["lut"].get<double>());
}

TEST_CASE("a design is refused only when it is over a die's budget by more than the estimate's error") {
  const rtlgen::Design design =
      rtlgen::CompileDesign(SampleDesign().source, {{ir::Preset::kNarrow, {{"chip_vertices", 256}}}});
  const uint32_t die = design.dataflow.nodes.front().die;
  const target::Resources used = rtlgen::CheckFit(design, rtlgen::EstimateSynthesis(design.dataflow)).dies.at(die).used;
  const auto with_room_for = [&](double target::Resources::*kind, double share) {
    target::Board board = design.board;
    for (target::Channel& channel : board.channels) channel.controller = {};
    board.dies[die].*kind *= share * used.*kind / board.Budget(die, 0).*kind;
    return ErrorFrom([&] { rtlgen::RefuseIfTooLarge(design.dataflow, board); });
  };
  CHECK(with_room_for(&target::Resources::lut, 0.85) == "no error");
  CheckMessage(with_room_for(&target::Resources::lut, 0.75),
               fmt::format("this schedule of a sample cannot fit xcvu9p: die … would need about {} LUTs, … of them for "
                           "…, and has room for {:.0f}; use fewer edge_lanes, vertex_lanes or banks",
                           used.lut, 0.75 * used.lut));
  CHECK(with_room_for(&target::Resources::bram36, 1.01) == "no error");
  CheckMessage(with_room_for(&target::Resources::bram36, 0.99),
               fmt::format("this schedule of a sample cannot fit xcvu9p: die … would need about {:.0f} block RAMs, … "
                           "of them for …, and has room for {:.0f}; lower chip_vertices, or make the buffers shallower",
                           used.bram36, 0.99 * used.bram36));
}

TEST_CASE("a die's budget is what the controllers of the channels in use leave") {
  const target::Board board = target::LoadBoard("u200");
  CHECK(board.Budget(1, 2).lut == doctest::Approx(0.7 * 194'840));
  CHECK(board.Budget(1, 4).lut == doctest::Approx(0.7 * (194'840 - 33'256)));
  CHECK(board.Budget(2, 2).bram36 == doctest::Approx(0.8 * 720));
  CHECK(board.Budget(2, 4).bram36 == doctest::Approx(0.8 * (720 - 99.5)));
}

TEST_CASE("a signal crosses each border between dies from one register to another, which synthesis leaves alone") {
  const rtlgen::Design design = rtlgen::CompileDesign(SampleDesign().source, {{ir::Preset::kFast}, "u200"});
  const ir::Dataflow& dataflow = design.dataflow;
  const auto across_two = std::ranges::find_if(dataflow.links, [&](const ir::Link& link) {
    return dataflow.nodes[link.from.node].die == 0 && dataflow.nodes[link.to.node].die == 2;
  });
  REQUIRE(across_two != dataflow.links.end());
  CHECK(across_two->depth == 4);
  CHECK_CONTAINS(design.verilog.files.at("rtl/" + design.verilog.top + ".v"),
                 R"((* keep, shreg_extract = "no", user_sll_reg = "true" *) reg  p3_source_store_write_valid_to2_q2;)");
}

// The file of a board like xcvu9p, but for the LUTs of each die.
std::string BoardWithLuts(int luts) {
  static const TemporaryDirectory folder;
  nlohmann::json board = nlohmann::json::parse(ReadFile(SourceRoot() / "boards/xcvu9p.json"));
  for (nlohmann::json& die : board["dies"]) die["lut"] = luts;
  const std::filesystem::path file = folder.Path() / fmt::format("{}.json", luts);
  WriteFile(file, board.dump());
  return file;
}

TEST_CASE("fast steps down until it fits the board, but keeps what the user chose") {
  const auto fast = [&](const std::vector<ir::Tuning>& tunings) {
    const rtlgen::Design design =
        rtlgen::CompileDesign(SampleDesign().source, {{ir::Preset::kFast, tunings}, BoardWithLuts(200000)});
    CHECK(rtlgen::CheckFit(design, rtlgen::EstimateSynthesis(design.dataflow)).fits);
    return design.dataflow.schedule;
  };
  CHECK(fast({}).edge_lanes == 32);
  CHECK(fast({{"edge_lanes", 48}}).channels == 2);
  CHECK(fast({{"engine", 0}}).edge_lanes < 26);
  CHECK(fast({{"engine", 0}, {"vertex_lanes", 8}}).vertex_lanes == 8);
}

TEST_CASE("a rate needs a clock that synthesis has passed, or an unchecked one that the modules are cut for") {
  using enum rtlgen::Timing;
  CHECK(rtlgen::WhyNoRate({.clock_mhz = 200}, kUnchecked) == "");
  CHECK(rtlgen::WhyNoRate({.clock_mhz = 250}, kMet) == "");
  CheckMessage(rtlgen::WhyNoRate({.clock_mhz = 201}, kUnchecked),
               "no rate is quoted: the modules are cut for 200 MHz, so 201 MHz must first be passed by `edgemill "
               "synth`, with the same program and hardware options");
  CheckMessage(rtlgen::WhyNoRate({.clock_mhz = 150}, kFailed),
               "no rate is quoted: `edgemill synth` has found that this design misses 150 MHz or does not fit; lower "
               "clock_mhz, or use fewer lanes");
}

TEST_CASE("compile refuses a schedule that cannot fit, and writes nothing") {
  const TemporaryDirectory folder;
  const Completion completion =
      RunEdgemill({"compile", "pagerank", "--board", BoardWithLuts(50000), "-o", folder.Path()});
  CHECK(completion.status == 2);
  CheckMessage(ComplaintIn(completion.errors),
               "error: this schedule of pagerank cannot fit xcvu9p: die … would need about … LUTs, … of them for …, "
               "and has room for …; use fewer edge_lanes, vertex_lanes or banks");
  CHECK(std::filesystem::is_empty(folder.Path()));
}

}  // namespace
}  // namespace edgemill::test
