#include "cli/explore_command.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "api/values/parameters.h"
#include "bench/explore/sweep_report.h"
#include "bench/table.h"
#include "cli/design_flags.h"
#include "cli/graph_flags.h"
#include "cli/output_flags.h"
#include "dsl/load_program.h"
#include "edgemill/support/error.h"

namespace edgemill::cli {
namespace fs = std::filesystem;
namespace {

using bench::SweepPoint;

struct ExploreFlags {
  std::string program;
  std::string graph;
  std::string folder = "explore";
  std::string resource = "lut";
  std::vector<std::string> grid;
  ValueFlags values;
  bool commands = false;
  bool merge = false;
  DesignFlags design;
  graphs::ReadOptions reading;
  api::RunOptions run;
  OutputFlags<const bench::Front&> outputs;
  std::vector<const CLI::Option*> run_options;  // Those that `run` takes too.
};

std::vector<bench::Dimension> ParseGrid(const std::vector<std::string>& texts) {
  std::vector<bench::Dimension> grid;
  for (const auto& [knob, list] : Assignments("--sweep", texts)) {
    grid.push_back({knob});
    for (const std::string& text : CLI::detail::split(list, ',')) {
      grid.back().values.push_back(ir::ParseTuning(knob, CLI::detail::trim_copy(text), "--sweep").value);
    }
  }
  return grid;
}

fs::path BestFile(const ExploreFlags& flags) { return fs::path(flags.folder) / "best.json"; }
fs::path PlotFile(const ExploreFlags& flags) { return fs::path(flags.folder) / "pareto.svg"; }

bench::Sweep PlanSweep(const ExploreFlags& flags) {
  bench::SweepOptions options{ParseGrid(flags.grid), flags.design.Options(), flags.run, flags.folder};
  if (options.grid.empty()) options.grid = bench::DefaultGrid(options.design.schedule.tunings);
  ir::Program program = dsl::LoadProgram(flags.program);
  api::CheckParameters(program, flags.run.settings);
  return {std::move(program), {flags.graph, flags.reading}, options};
}

void PrintCommands(const ExploreFlags& flags, const bench::Sweep& sweep) {
  std::vector<std::string> run{fs::read_symlink("/proc/self/exe"), "run"};
  for (const CLI::Option* option : flags.run_options) {
    for (const std::string& value : option->results()) {
      if (value.empty())
        run.insert(run.end(), {option->get_name(), ""});
      else
        run.push_back(option->get_name() + "=" + value);
    }
  }
  for (const SweepPoint& point : sweep.Points()) {
    if (point.state == SweepPoint::State::kPending)
      fmt::print("{}\n", bench::PointCommand(point, run, {flags.program, flags.graph}));
  }
}

ExitStatus Report(const ExploreFlags& flags, const bench::Front& front) {
  const fs::path schedule = BestFile(flags);
  const fs::path plot = PlotFile(flags);
  const SweepPoint* best = front.Best();
  flags.outputs.WriteAll(front);
  if (best != nullptr) {
    WriteFile(schedule, bench::ScheduleFileOf(*best));
    WriteFile(plot, bench::FrontChart(front));
  }
  fmt::print("{}", bench::SweepText(front));
  if (best == nullptr && fs::exists(schedule))
    fmt::print("\nNo point is best; {} is an earlier sweep's.\n", schedule.string());
  if (best != nullptr) {
    fmt::print("\nBest: {}, {} MTEPS per run ({}).\nIts schedule is {}, and the front is plotted in {}.\n",
               best->run.design, bench::Rounded(*best->run.mteps.per_run), Provenance(best->run), schedule.string(),
               plot.string());
  }
  std::fflush(stdout);
  const auto unfinished = std::ranges::count_if(front.points, [](const SweepPoint& point) {
    return point.state != SweepPoint::State::kPruned && !point.run.Ok();
  });
  if (unfinished > 0)
    fmt::print(stderr, "edgemill: {} of {} points failed or have not been run\n", unfinished, front.points.size());
  else if (best == nullptr)
    fmt::print(stderr, "edgemill: every point was refused, may not quote its clock or may not fit\n");
  return unfinished == 0 && best != nullptr ? ExitStatus::kSuccess : ExitStatus::kRunFailed;
}

ExitStatus Explore(ExploreFlags& flags) {
  flags.values.ApplyTo(flags.run.settings, flags.reading.seed);
  if (flags.commands && flags.graph == "-")
    throw UserError("--commands needs a graph that each command can read again");
  Paths outputs = flags.commands ? Paths() : flags.outputs.Files();
  outputs.insert(outputs.end(), {BestFile(flags), PlotFile(flags)});
  const FileGuard guard(outputs);
  bench::Sweep sweep = PlanSweep(flags);
  fs::create_directories(flags.folder);
  CheckOutputs(outputs);
  if (flags.commands) {
    PrintCommands(flags, sweep);
    return ExitStatus::kSuccess;
  }
  if (!flags.merge) sweep.RunPending();
  return Report(flags, {sweep.Points(), *std::ranges::find(bench::kResources, flags.resource, &bench::Resource::name)});
}

void AddRunOptions(CLI::App& command, ExploreFlags& flags) {
  const size_t earlier = command.get_options().size();
  AddValueFlags(command, flags.values);
  command.add_option("--max-iterations", flags.run.settings.max_iterations, "The limit of a loop with no count")
      ->check(CLI::Range(1U, UINT32_MAX));
  command.add_flag("--quick-build", flags.run.quick_build, "Build slower simulators sooner, for small graphs");
  AddDesignFlags(command, flags.design);
  AddGraphFlags(command, flags.reading);
  const std::vector<CLI::Option*> all = command.get_options();
  flags.run_options.assign(all.begin() + static_cast<ptrdiff_t>(earlier), all.end());
}

}  // namespace

void AddExploreCommand(CLI::App& app, Action& action) {
  const auto flags = std::make_shared<ExploreFlags>();
  CLI::App& command = *app.add_subcommand("explore", "Sweep schedules, and find the best for a program and a graph");
  command.footer(
      "Examples:\n"
      "  edgemill explore pagerank kron:14 --set iterations=3\n"
      "  edgemill explore bfs edges.txt --sweep edge_lanes=4,8,16 --sweep banks=16,32,64 -o banks\n"
      "  edgemill explore bfs edges.txt --commands | parallel && edgemill explore bfs edges.txt --merge");
  AddProgramArgument(command, flags->program);
  command.add_option("GRAPH", flags->graph, "A file, a data set or a generator")->required();
  command
      .add_option("--sweep", flags->grid, "NAME=A,B,C: values to try of a name that --tune takes (channels and lanes)")
      ->allow_extra_args(false);
  command.add_option("-o,--output", flags->folder, "The folder for each point's result, best.json and pareto.svg")
      ->capture_default_str();
  std::vector<std::string> resources;
  for (const bench::Resource& resource : bench::kResources) resources.emplace_back(resource.name);
  command.add_option("--resource", flags->resource, "What the front sets against MTEPS")
      ->check(CLI::IsMember(resources))
      ->capture_default_str();
  command
      .add_flag("--commands", flags->commands, "Run nothing: print a shell command for each point that has no result")
      ->excludes(command.add_flag("--merge", flags->merge, "Run nothing: report on the results that are there"));
  flags->outputs.Add(command, "--json", "Write the report, with every run's own", bench::SweepJson);
  flags->outputs.Add(command, "--csv", "Write the table", bench::SweepCsv);
  flags->outputs.Add(command, "--html", "Write a page with the front and the table", bench::SweepPage);
  AddRunOptions(command, *flags);
  command.callback([flags, &action] { action = [flags] { return Explore(*flags); }; });
}

}  // namespace edgemill::cli
