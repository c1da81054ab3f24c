// The checks and measurements of kernels that are too slow for the tests.
#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "sim/synth/synthesis.h"
#include "tests/rtlgen/kernels/bench.h"
#include "tests/rtlgen/kernels/samples.h"

namespace edgemill::test {
namespace {

// Registers a bus and passes it through two LUTs and a wide multiplexer, which is 1.3 ns by the clock rule.
constexpr const char* kLateSource = R"(
module invert (input wire a, output wire y);
  assign y = !a;
endmodule
module late_bit (input wire clk, input wire a, output wire y);
  reg q;
  wire once, twice;
  always @(posedge clk) q <= a;
  invert first (q, once);
  invert second (once, twice);
  MUXF7 last (.I0(twice), .I1(q), .S(q), .O(y));
endmodule
)";

std::string TimingTop(const std::vector<ir::TimedKernel>& pipelines) {
  std::string ports = "input wire clk, input wire enable, input wire source";
  std::string body;
  for (const ir::TimedKernel& pipeline : pipelines) {
    const ir::Kernel& kernel = pipeline.kernel;
    ports += fmt::format(", output wire [{}:0] {}_o", ir::BusWidth(kernel.outputs[0].fields) - 1, kernel.name);
    for (const ir::KernelInput& input : kernel.inputs) {
      body += fmt::format("  wire [{0}:0] {1}_{2};\n  late_bit late_{1}_{2} [{0}:0] (clk, source, {1}_{2});\n",
                          ir::BusWidth(input.fields) - 1, kernel.name, input.name);
    }
    body += fmt::format("  {0} u_{0} (clk, enable, {0}_item, {0}_setting, {0}_o);\n", kernel.name);
  }
  return fmt::format("module top ({});\n{}endmodule\n", ports, body);
}

// Whether every kernel meets the clock.
bool CheckTiming(const std::vector<ir::Kernel>& kernels, int clock_mhz) {
  const std::vector<ir::TimedKernel> pipelines = ScheduleAll(kernels, {clock_mhz});
  rtlgen::Sources sources = KernelSources(pipelines);
  sources.top = "top";
  sources.files["rtl/top.v"] = kLateSource + TimingTop(pipelines);
  const rtlgen::SynthesisReport report = sim::Synthesise(sources);

  bool all_meet = true;
  fmt::print("{:44} {:>7} {:>6} {:>6} {:>9} {:>6} {:>9}\n", "kernel", "latency", "ns", "LUT", "estimate", "FF",
             "estimate");
  for (const ir::TimedKernel& pipeline : pipelines) {
    const auto found = std::ranges::find(report.instances, "u_" + pipeline.kernel.name, &rtlgen::InstanceReport::name);
    const rtlgen::InstanceReport& instance = report.instances.at(found - report.instances.begin());
    const target::Resources estimate = rtlgen::EstimateResources(pipeline);
    const bool meets = instance.delay_ns <= 1000.0 / clock_mhz + 1e-6;
    fmt::print("{:44} {:7} {:6.2f} {:6.0f} {:9.0f} {:6.0f} {:9.0f}{}\n", pipeline.kernel.name, pipeline.latency,
               instance.delay_ns, instance.resources.lut, estimate.lut, instance.resources.ff, estimate.ff,
               meets ? "" : "  TOO SLOW");
    if (meets) continue;
    all_meet = false;
    for (const rtlgen::TimedNet& net : instance.critical_path) {
      fmt::print("  {:5.2f} ns {:4} loads  {} {}\n", net.arrival_ns, net.loads, net.instance, net.net);
    }
  }
  return all_meet;
}

void MeasureSpeed(int clock_mhz) {
  for (const ir::TimedKernel& pipeline : ScheduleAll(ArithmeticUnits(), {clock_mhz})) {
    fmt::print("{:44} {:6.1f} ns a cycle\n", pipeline.kernel.name, Bench({pipeline}, "-O1").NanosecondsPerCycle());
  }
}

// Whether every kernel agrees with the evaluator.
bool CheckValues(const std::vector<ir::Kernel>& kernels, int clock_mhz) {
  const std::string mismatches = Bench(ScheduleAll(kernels, {clock_mhz}), "-O0").Mismatches(20'000, 3);
  fmt::print("{}", mismatches.empty() ? fmt::format("{} kernels agree\n", kernels.size()) : mismatches);
  return mismatches.empty();
}

int Run(int argc, char** argv) {
  CLI::App app("Checks kernels against the clock rule or the evaluator, or times their simulation");
  std::string task;
  int clock_mhz = 200;
  bool units = false;
  std::vector<int> widths;
  uint32_t random_kernels = 0;
  uint32_t seed = 1000;
  app.add_option("task", task)->required()->check(CLI::IsMember({"timing", "values", "speed"}));
  app.add_option("--mhz", clock_mhz, "The clock");
  app.add_flag("--units", units, "A kernel for each arithmetic unit");
  app.add_option("--widths", widths, "Every operation on UInt, Int and Fixed of these widths")
      ->check(CLI::Range(1, 64));
  app.add_option("--random", random_kernels, "This many random kernels");
  app.add_option("--seed", seed, "Of the first random kernel");
  CLI11_PARSE(app, argc, argv);
  if (task == "speed") {
    MeasureSpeed(clock_mhz);
    return 0;
  }

  std::vector<ir::Kernel> kernels = units ? ArithmeticUnits() : std::vector<ir::Kernel>{};
  for (const int bits : widths) {
    for (const ir::Type type : {ir::UIntType(bits), ir::IntType(bits), ir::FixedType(bits - bits / 2, bits / 2)}) {
      kernels.push_back(AllOperations(type));
    }
  }
  for (uint32_t i = 0; i < random_kernels; ++i) kernels.push_back(RandomKernel(seed + i, 16));
  if (kernels.empty()) return app.exit(CLI::RequiredError("One of --units, --widths and --random"));
  return (task == "timing" ? CheckTiming(kernels, clock_mhz) : CheckValues(kernels, clock_mhz)) ? 0 : 1;
}

}  // namespace
}  // namespace edgemill::test

int main(int argc, char** argv) {
  try {
    return edgemill::test::Run(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}
