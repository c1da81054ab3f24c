#include <doctest/doctest.h>

#include "api/run/netlist_check.h"
#include "rtlgen/netlist/template_library.h"
#include "sim/source_files.h"
#include "sim/synth/netlist_sources.h"
#include "support/files.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

std::string BenchOutput(const rtlgen::Sources& sources) {
  const TemporaryDirectory folder;
  std::vector<std::string> command = sim::WriteSources(sources, folder.Path());
  command.insert(command.begin(), {"iverilog", "-g2012", "-s", "cells_bench", "-o", "bench",
                                   SourceRoot() / "tests/sim/synth/cells_bench.v"});
  RunTool({command, folder.Path(), "iverilog"});
  return RunTool({{"vvp", "-n", "bench"}, folder.Path(), "iverilog"});
}

TEST_CASE("a netlist's RAMs and multipliers behave as the Verilog does") {
  rtlgen::Sources design{"edgemill_cells", {{"cells.v", ReadFile(SourceRoot() / "tests/sim/synth/edgemill_cells.v")}}};
  rtlgen::AddTemplates(design);
  const rtlgen::Sources netlist = sim::NetlistSources(design);
  for (const char* cell : {"RAMB18E2", "RAMB36E2", "URAM288", "DSP48E2"})
    CHECK_MESSAGE(netlist.files.at("netlist.v").find(cell) != std::string::npos, std::string(cell));
  const std::string expected = BenchOutput(design);
  CHECK(expected.size() > 10'000);
  CHECK(expected.find_first_of("xX") == std::string::npos);
  CHECK(BenchOutput(netlist) == expected);
}

TEST_CASE("a netlist must give the RTL's results in the RTL's cycles") {
  api::Run rtl{.hardware = api::HardwareRun{}};
  rtl.hardware->counters.cycles.total = 100;
  rtl.results.properties[0] = {1, 2};
  CHECK(api::CompareWithRtl(rtl, rtl).Passes());
  api::Run netlist = rtl;
  netlist.hardware->counters.cycles.total = 101;
  netlist.results.properties[0] = {1, 3};
  CHECK(api::CompareWithRtl(netlist, rtl).problems ==
        std::vector<std::string>{"it took 101 cycles, and the RTL 100",
                                 "its results are within the reference's slack, but are not the RTL's bit for bit"});
  rtl.hardware->counters.cycles.total = 1'000'000;
  CheckMessage(
      ErrorFrom([&] { api::RequireShortRun(rtl, "kron:14"); }),
      "kron:14: this run takes 1000000 cycles, and a netlist is simulated for at most 200000; give a smaller graph");
}

}  // namespace
}  // namespace edgemill::test
