#include <fmt/core.h>

#include "bench/charts/charts.h"
#include "bench/cpu/baseline.h"
#include "bench/suite.h"
#include "bench/suite_report.h"
#include "cli/design_flags.h"
#include "cli/flags.h"

namespace edgemill::cli {
namespace {

struct BenchFlags {
  bench::Suite suite;
  std::vector<std::string> presets;
  bool no_cpu = false;
  DesignFlags design;
  OutputFlags<bench::Rows> outputs;
};

ExitStatus Bench(BenchFlags& flags) {
  bench::Suite& suite = flags.suite;
  suite.common.hardware = flags.design.Choices();
  suite.common.outputs = flags.outputs.Files();
  for (const std::string& preset : flags.presets) suite.presets.push_back(ir::ParsePreset(preset));
  suite.cpu_baseline = !flags.no_cpu;
  if (!flags.no_cpu && !bench::HasCpuBaseline()) {
    fmt::print(
        stderr,
        "edgemill: warning: no CPU baseline, since this Edgemill was built without GraphBLAS; install the package "
        "libgraphblas-dev and build with -Dgraphblas=enabled, or give --no-cpu\n");
  }
  const std::vector<bench::Measurement> rows = bench::RunSuite(suite);
  flags.outputs.WriteAll(rows);
  fmt::print("{}", bench::SuiteText(rows));
  std::fflush(stdout);
  for (const bench::Measurement& row : rows) {
    for (const std::string& note : row.notes)
      fmt::print(stderr, "edgemill: {}: {}: {}\n", row.Ok() ? "warning" : Name(row.status), Subject(row), note);
  }
  return std::ranges::all_of(rows, &bench::Measurement::Ok) ? ExitStatus::kSuccess : ExitStatus::kRunFailed;
}

}  // namespace

Action DeclareBench(CLI::App& command) {
  const auto flags = std::make_shared<BenchFlags>();
  bench::Suite& suite = flags->suite;
  command.footer(
      "Examples:\n"
      "  edgemill bench --data graphs --html bench.html\n"
      "  edgemill bench --programs bfs --presets fast --sources 16 --json bfs.json\n"
      "  edgemill bench --backend model --graphs kron:22 uniform:22 --set iterations=3\n"
      "  edgemill bench --programs wcc mine.cpp --graphs kron:12 edges.csv --presets narrow paper --csv bench.csv");
  command.add_option("--programs,--program", suite.programs, "Shipped algorithms or files (bfs pagerank)");
  command.add_option("--graphs,--graph", suite.graphs,
                     "Files, data sets, generators or names in --data (the paper's four)");
  command.add_option("--data", suite.data, "A folder that holds the graphs, so that none is downloaded");
  AddValueFlags(command, suite.common.run.settings);
  command
      .add_option("--sources", suite.sources, "Start traversals from N sources drawn by --seed; give harmonic means")
      ->check(CLI::Range(1U, 1U << 16));
  AddBackendChoice(command, suite.backend, "The RTL simulator, or the cycle model of the scheduled engine (rtl)");
  command.add_flag("--no-cpu", flags->no_cpu, "Leave out the baseline of GraphBLAS");
  command.add_flag("--quick-build", suite.common.run.quick_build, "Build slower simulators sooner, for small graphs");
  flags->outputs.Add(command, "--json", "Write the report, with every run's own", bench::SuiteJson);
  flags->outputs.Add(command, "--csv", "Write the table", bench::SuiteCsv);
  flags->outputs.Add(command, "--html", "Write a page of bars, rooflines and stalls", bench::SuitePage);
  flags->outputs.Add(command, "--svg", "Write the MTEPS bars alone", bench::MtepsBars);
  AddDesignFlags(command, flags->design);
  command.remove_option(command.get_option("--preset"));
  command
      .add_option("--presets,--preset", flags->presets, "Some of narrow, paper and fast (all, or that of --schedule)")
      ->delimiter(',')
      ->group("Hardware");
  AddGraphFlags(command, suite.common.reading);
  return [flags] { return Bench(*flags); };
}

}  // namespace edgemill::cli
