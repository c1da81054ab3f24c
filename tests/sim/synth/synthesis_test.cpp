#include "sim/synth/synthesis.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "sim/synth/netlist_report.h"
#include "support/files.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

using doctest::Approx;

const rtlgen::InstanceReport& Instance(const rtlgen::SynthesisReport& report, const std::string& name) {
  const auto found = std::ranges::find(report.instances, name, &rtlgen::InstanceReport::name);
  REQUIRE(found != report.instances.end());
  return *found;
}

constexpr const char* kKernel = R"(// A kernel.
module edgemill_kernel (
  input wire clk_i
);
  reg  [7:0] rank_q;  // my rank.cpp:12
  wire [7:0] sum = rank_q + 8'd1;  // my rank.cpp:13

  // my rank.cpp:14
  em_unit #(
    .WIDTH(8)
  ) unit (
    .a_i(sum)
  );
endmodule
)";

// Times the cells of a design in which `top` holds `lane[0].kernel`, which holds `unit`.
rtlgen::SynthesisReport Report(const std::string& cells) {
  std::istringstream nested(R"(.model top
.subckt edgemill_kernel clk_i=clk
.cname lane[0].kernel
.model edgemill_kernel
.subckt $paramod\em_unit\WIDTH?8 a_i=sum
.cname unit
.model $paramod\em_unit\WIDTH?8
)");
  std::istringstream flat(cells);
  return sim::ReportNetlist({"top", {{"rtl/edgemill_kernel.v", kKernel}}}, nested, flat);
}

std::string Cell(const std::string& type_and_pins, const std::string& name = "$cell") {
  return fmt::format(".subckt {}\n.cname {}\n", type_and_pins, name);
}

TEST_CASE("a path counts for the ports' clock if it ends in a cell on that clock, wherever it starts") {
  const std::string start = Cell("FDRE C=ap_clk_2 CE=$true D=in Q=a") + Cell("LUT1 I0=a O=b") + Cell("LUT1 I0=b O=c") +
                            Cell("FDRE C=ap_clk_2 CE=$true D=c Q=out");
  CHECK(Report(start).port_delay_ns == 0);
  const rtlgen::SynthesisReport crossing = Report(start + Cell("FDRE C=ap_clk CE=$true D=b Q=seen"));
  CHECK(crossing.delay_ns == Approx(1.2));
  CHECK(crossing.port_delay_ns == Approx(0.75));
  CHECK(Report(start + Cell("RAMB36E2 CLKARDCLK=ap_clk_2 CLKBWRCLK=ap_clk WEBWE[0]=c")).port_delay_ns == Approx(1.2));
}

TEST_CASE("a report names a template as the checkout does, and takes no source line from its comments") {
  std::istringstream nested(
      ".model edgemill_a_top\n.subckt edgemill_a_em_unit\n.cname unit\n.model edgemill_a_em_unit\n");
  std::istringstream flat(Cell("FDRE C=clk CE=$true D=in Q=unit.a", "unit.first") +
                          Cell("FDRE C=clk CE=$true D=unit.a Q=unit.b", "unit.second"));
  const rtlgen::SynthesisReport report = sim::ReportNetlist(
      {"edgemill_a_top", {{"rtl/edgemill_a_em_unit.v", "  reg a;  // Bits 7:0\n  reg b;  // Bits 7:0\n"}}}, nested,
      flat);
  CHECK(Instance(report, "").module == "edgemill_a_top");
  CHECK(Instance(report, "unit").module == "em_unit");
  CHECK(report.critical_path.at(0).source == "");
}

TEST_CASE("each primitive has its delay") {
  const std::string launch = Cell("FDRE C=clk CE=$true D=in Q=a");
  const std::vector<std::pair<std::string, double>> cases = {
      {"LUT6 I5=a O=y", 0.75},
      {"MUXF7 S=a O=y", 0.4},
      {"CARRY4 CI=a CO[3]=y", 0.34},
      {"CARRY4 CI=a O[0]=y", 0.65},
      {"CARRY4 S[1]=a O[1]=y", 0.65},
      {"CARRY4 S[2]=a O[1]=y", 0.3},
      {"DSP48E2 B[3]=a P[0]=y", 3.3},
      {"DSP48E2 C[3]=a P[0]=y", 1.5},
      {"SRL16E D=a Q=y", 0.9},
      {"RAM64M DIA=a DOA=y", 0.9},
      {"RAMB18E2 ADDRARDADDR[4]=a DOUTADOUT[0]=y", 1.5},
      {"URAM288 ADDR_A[0]=a DOUT_A[0]=y", 2.4},
  };
  for (const auto& [cell, delay_ns] : cases) CHECK(Report(launch + Cell(cell)).delay_ns == Approx(delay_ns));

  const std::string late = Cell("URAM288 DOUT_B[0]=a");
  CHECK(Report(late + Cell("RAM64M ADDRB[0]=a DOB=y")).delay_ns == Approx(2.85));
  CHECK(Report(late + Cell("RAM64M ADDRB[0]=a DOA=y")).delay_ns == Approx(2.4));
  CHECK(Report(late + Cell("RAM64X1D DPRA0=a DPO=y")).delay_ns == Approx(2.85));
  CHECK(Report(late + Cell("SRLC32E A[0]=a Q=y")).delay_ns == Approx(2.85));
}

TEST_CASE("fan-out beyond 32 costs 0.2 ns for each quadrupling, and clocks cost nothing") {
  std::string cells = Cell("FDRE C=clk Q=enable");
  for (int index = 0; index < 512; ++index) cells += Cell(fmt::format("FDRE C=clk CE=enable R=$false Q=q{}", index));
  const rtlgen::SynthesisReport report = Report(cells);
  CHECK(report.delay_ns == Approx(0.7));
  CHECK(report.resources.ff == 513);
  CHECK(report.highest_fanouts.at(0).net == "enable");
  CHECK(report.highest_fanouts.at(0).loads == 512);
  CHECK(report.highest_fanouts.at(1).loads == 0);
}

TEST_CASE("a path names its instances and the user's lines, and counts where it ends") {
  const std::string kernel = R"($flatten\lane[0].kernel.)";
  const rtlgen::SynthesisReport report =
      Report(Cell("FDRE Q=lane[0].kernel.rank_q[2]", kernel + "$ff.cc:1") +
             Cell("LUT1 I0=lane[0].kernel.rank_q[2] O=lane[0].kernel.sum[2]", kernel + "$abc$1") +
             Cell("RAM64M8 ADDRA[0]=lane[0].kernel.sum[2] DOA=result", "lane[0].kernel.unit.words.0.0") +
             Cell("LUT1 I0=result O=last") + Cell("RAMB18E2 DINADIN[0]=last"));
  std::string path;
  for (const rtlgen::TimedNet& net : report.critical_path) {
    path += fmt::format("{:.2f} {} in '{}' from '{}'\n", net.arrival_ns, net.net, net.instance, net.source);
  }
  CHECK(path == R"(0.30 rank_q[2] in 'lane[0].kernel' from 'my rank.cpp:12'
0.75 sum[2] in 'lane[0].kernel' from 'my rank.cpp:13'
1.20 result in 'lane[0].kernel.unit' from 'my rank.cpp:14'
1.65 last in '' from ''
)");
  CHECK(Instance(report, "").delay_ns == Approx(1.65));
  CHECK(Instance(report, "").resources.bram36 == 0.5);
  CHECK(Instance(report, "lane[0].kernel").delay_ns == 0);
  CHECK(Instance(report, "lane[0].kernel").resources.lut == 9);
  CHECK(report.resources.lut == 10);
}

TEST_CASE("a very long path is timed; a loop or an unknown cell is refused") {
  std::string chain;
  for (int index = 100'000; index > 0; --index) chain += Cell(fmt::format("MUXF7 S=n{} O=n{}", index - 1, index));
  CHECK(Report(chain).delay_ns == Approx(10'000));
  CHECK(Report("").delay_ns == 0);
  CHECK_CONTAINS(ErrorFrom<InternalError>([] { Report(Cell("INV I=a O=b") + Cell("INV I=b O=a")); }), "loop through a");
  CheckMessage(ErrorFrom<ToolError>([] { Report(Cell("LDCE D=a Q=b")); }),
               "Edgemill has no timing for Yosys's cell LDCE; use `synth --estimate`");
}

TEST_CASE("synthesis fails deep paths at 5 ns and passes their pipelined forms") {
  rtlgen::Sources sources{"edgemill_paths",
                          {{"rtl/edgemill_paths.v", ReadFile(SourceRoot() / "tests/sim/synth/edgemill_paths.v")}}};
  const rtlgen::SynthesisReport report = sim::Synthesise(sources);
  for (const std::string name : {"multiplies", "lookups", "bram", "uram"}) {
    const double deep = Instance(report, "form[0]." + name).delay_ns;
    const double pipelined = Instance(report, "form[1]." + name).delay_ns;
    MESSAGE(fmt::format("{}: {:.2f} ns, pipelined {:.2f}", name, deep, pipelined));
    CHECK(deep > 5);
    CHECK(pipelined < 5);
    CHECK(report.delay_ns >= deep);
  }
  CHECK(Instance(report, "form[0].multiplies").module == "edgemill_paths_multiplies");
  CHECK(Instance(report, "form[0].multiplies").resources.dsp == 2);
  CHECK(Instance(report, "form[0].lookups").resources.ff == 0);
  CHECK(Instance(report, "form[1].bram").resources.bram36 == 1);
  CHECK(Instance(report, "form[1].uram").resources.uram == 1);
  CHECK(Instance(report, "").resources.lut == 0);
  CHECK(report.critical_path.back().arrival_ns == report.delay_ns);

  CHECK(sim::FindSynthesis(sources).value().delay_ns == report.delay_ns);
  sources.files.begin()->second += "not Verilog";
  CHECK_FALSE(sim::FindSynthesis(sources).has_value());
  CheckMessage(ErrorFrom<ToolError>([&] { sim::Synthesise(sources); }),
               "yosys failed with status 1:\nrtl/edgemill_paths.v:…: ERROR: …\n");
}

}  // namespace
}  // namespace edgemill::test
