#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "bench/run_summary.h"
#include "cli/design_flags.h"
#include "cli/flags.h"
#include "support/files.h"

namespace edgemill::cli {
namespace {

struct SynthFlags {
  api::Request request;
  std::string report_file;
  bool estimate = false;
  DesignFlags design;
};

void PrintRow(std::string_view name, const target::Resources& r, std::string_view note = "") {
  fmt::print("{:<40}{:>9.0f}{:>9.0f}{:>8.1f}{:>6.0f}{:>6.0f}{}{}\n", name, r.lut, r.ff, r.bram36, r.uram, r.dsp,
             note.empty() ? "" : "  ", note);
}

// With the last of the user's lines that it passes through.
std::string LongestPath(const rtlgen::InstanceReport& instance) {
  std::string source;
  for (const rtlgen::TimedNet& net : instance.critical_path) source = net.source.empty() ? source : "  " + net.source;
  return instance.critical_path.empty() ? "" : fmt::format("{:.2f} ns{}", instance.delay_ns, source);
}

void PrintResources(const rtlgen::SynthesisReport& synthesis, const rtlgen::Fit& fit) {
  fmt::print("{:<40}{:>9}{:>9}{:>8}{:>6}{:>6}{}\n", "", "LUT", "FF", "BRAM36", "URAM", "DSP",
             synthesis.critical_path.empty() ? "" : "  longest path");
  target::Resources counters;
  for (const rtlgen::InstanceReport& instance : synthesis.instances) {
    if (instance.module == "em_counter") {
      counters += instance.resources;
    } else {
      PrintRow(instance.name.empty() ? "(wiring)" : instance.name, instance.resources, LongestPath(instance));
    }
  }
  PrintRow("(counters)", counters);
  PrintRow("total", synthesis.resources);
  fmt::print("\n");
  for (size_t die = 0; die < fit.dies.size(); ++die) {
    PrintRow(fmt::format("die {}", die), fit.dies[die].used, fit.dies[die].Fits() ? "" : "over budget");
    PrintRow("  its budget", fit.dies[die].budget);
  }
  for (size_t die = 0; const rtlgen::BorderUse& border : fit.borders) {
    if (border.wires > 0 && border.budget > 0) {
      fmt::print("{} wires between dies {} and {}, of a budget of {:.0f}{}\n", border.wires, die, die + 1,
                 border.budget, border.Fits() ? "" : ": over budget");
    }
    ++die;
  }
}

void PrintNets(std::string_view title, const std::vector<rtlgen::TimedNet>& nets) {
  fmt::print("\n{}\n", title);
  for (const rtlgen::TimedNet& net : nets) {
    fmt::print("{:6.2f} ns {:6} loads  {} {}{}\n", net.arrival_ns, net.loads, net.instance, net.net,
               net.source.empty() ? "" : "  " + net.source);
  }
}

void PrintTiming(const rtlgen::Design& design, const rtlgen::SynthesisReport& synthesis, const rtlgen::Fit& fit) {
  PrintNets("Highest fan-outs", synthesis.highest_fanouts);
  PrintNets("Longest path", synthesis.critical_path);
  const ir::Schedule& schedule = design.dataflow.schedule;
  if (schedule.HasPortClock()) {
    PrintNets("Longest path on the ports' clock", synthesis.port_critical_path);
    fmt::print("\nThe ports: estimated {:.2f} ns of {:.2f}: {} {} MHz.", synthesis.port_delay_ns,
               1000 / schedule.port_clock_mhz, fit.meets_port_clock ? "meets" : "MISSES", schedule.port_clock_mhz);
  }
  fmt::print("\nEstimated {:.2f} ns of {:.2f}: {} {} MHz, and {}.\n", synthesis.delay_ns, 1000 / schedule.clock_mhz,
             fit.meets_clock ? "meets" : "MISSES", schedule.clock_mhz, fit.fits ? "fits" : "DOES NOT FIT");
}

void PrintNetlistCheck(const api::NetlistCheck& check) {
  if (check.Passes())
    fmt::print("The netlist ran for {} cycles, as the RTL does, and gave the same verified results.\n", check.cycles);
  else
    fmt::print("The netlist DIFFERS from the RTL.\n");
  std::fflush(stdout);
  for (const std::string& problem : check.problems) fmt::print(stderr, "edgemill: netlist: {}\n", problem);
}

ExitStatus Synthesise(SynthFlags& flags) {
  flags.request.hardware = flags.design.Choices();
  flags.request.outputs = {flags.report_file};
  const api::Synthesis done = api::Synthesise(flags.request, flags.estimate);
  if (!flags.report_file.empty()) WriteFile(flags.report_file, api::SynthesisJson(done));
  const auto& [design, synthesis, fit, netlist] = done;
  fmt::print("{}: {}\n\n", design.source.name, bench::DescribeDesign(design));
  PrintResources(synthesis, fit);
  if (flags.estimate) {
    fmt::print("\nEstimated without Yosys: {}. The clock is unchecked.\n", fit.fits ? "fits" : "DOES NOT FIT");
  } else {
    PrintTiming(design, synthesis, fit);
  }
  if (netlist) PrintNetlistCheck(*netlist);
  return fit.Passes() && (!netlist || netlist->Passes()) ? ExitStatus::kSuccess : ExitStatus::kRunFailed;
}

}  // namespace

Action DeclareSynth(CLI::App& command) {
  const auto flags = std::make_shared<SynthFlags>();
  command.footer(
      "Examples:\n"
      "  edgemill synth pagerank --board u55c --json synth.json\n"
      "  edgemill synth pagerank --tune edge_lanes=32 --estimate\n"
      "  edgemill synth bfs --preset narrow --simulate kron:6");
  AddProgramArgument(command, flags->request.program);
  command.add_option("--json", flags->report_file, "Write the report");
  CLI::Option* estimate = command.add_flag("--estimate", flags->estimate, "Resources only, at once and without Yosys");
  CLI::Option* simulate = command
                              .add_option("--simulate", flags->request.graph,
                                          "Run the netlist on a small graph, and compare it with the RTL")
                              ->type_name("GRAPH")
                              ->excludes(estimate);
  AddDesignFlags(command, flags->design);
  const size_t first_of_run = command.get_options().size();
  AddValueFlags(command, flags->request.run.settings);
  AddIterationLimit(command, flags->request.run.settings, " (vertices + 1)");
  AddGraphFlags(command, flags->request.reading);
  const std::vector<CLI::Option*> options = command.get_options();
  for (CLI::Option* option : std::span(options).subspan(first_of_run)) {
    if (option->get_envname().empty()) option->needs(simulate);
  }
  return [flags] { return Synthesise(*flags); };
}

}  // namespace edgemill::cli
