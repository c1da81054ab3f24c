#include <fmt/core.h>

#include "bench/explore/sweep_report.h"
#include "cli/design_flags.h"
#include "cli/flags.h"
#include "edgemill/support/error.h"

namespace edgemill::cli {
namespace {

struct ExploreFlags {
  bench::SweepOptions sweep;
  std::string folder = sweep.folder;
  std::string resource = "lut";
  std::vector<std::string> grid;
  bool commands = false;
  bool merge = false;
  bool no_confirm = false;
  DesignFlags design;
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

// The `edgemill run` that has the same options.
std::vector<std::string> RunWords(const ExploreFlags& flags) {
  std::vector<std::string> run{std::filesystem::read_symlink("/proc/self/exe"), "run"};
  for (const CLI::Option* option : flags.run_options) {
    for (const std::string& value : option->results()) {
      if (value.empty())
        run.insert(run.end(), {option->get_name(), ""});
      else
        run.push_back(option->get_name() + "=" + value);
    }
  }
  return run;
}

ExitStatus Explore(ExploreFlags& flags) {
  bench::SweepOptions& options = flags.sweep;
  if (flags.commands && std::ranges::count(options.graphs, "-") > 0)
    throw UserError("--commands needs a graph that each command can read again");
  options.request.hardware = flags.design.Choices();
  if (!flags.commands) options.request.outputs = flags.outputs.Files();
  options.grid = ParseGrid(flags.grid);
  options.folder = flags.folder;
  options.resource = *std::ranges::find(bench::kResources, flags.resource, &bench::Resource::name);
  options.confirms = !flags.no_confirm;
  bench::Sweep sweep(options);
  if (flags.commands) {
    fmt::print("{}", sweep.Commands(RunWords(flags)));
    return ExitStatus::kSuccess;
  }
  if (!flags.merge) sweep.RunPending();
  const bench::Front front = sweep.Result();
  flags.outputs.WriteAll(front);
  fmt::print("{}{}", bench::SweepText(front), bench::SaveBest(front, flags.folder));
  std::fflush(stdout);
  const std::string shortfall = bench::Shortfall(front);
  if (!shortfall.empty()) fmt::print(stderr, "edgemill: {}\n", shortfall);
  return shortfall.empty() ? ExitStatus::kSuccess : ExitStatus::kRunFailed;
}

void AddRunOptions(CLI::App& command, ExploreFlags& flags) {
  const size_t earlier = command.get_options().size();
  AddValueFlags(command, flags.sweep.request.run.settings);
  AddIterationLimit(command, flags.sweep.request.run.settings);
  command.add_flag("--quick-build", flags.sweep.request.run.quick_build,
                   "Build slower simulators sooner, for small graphs");
  AddDesignFlags(command, flags.design);
  AddGraphFlags(command, flags.sweep.request.reading);
  const std::vector<CLI::Option*> all = command.get_options();
  flags.run_options.assign(all.begin() + static_cast<ptrdiff_t>(earlier), all.end());
}

}  // namespace

Action DeclareExplore(CLI::App& command) {
  const auto flags = std::make_shared<ExploreFlags>();
  command.footer(
      "Examples:\n"
      "  edgemill explore pagerank kron:14 --set iterations=3\n"
      "  edgemill explore bfs web.txt roads.gr kron:16 --preset fast\n"
      "  edgemill explore bfs edges.txt --sweep edge_lanes=4,8,16 --sweep banks=16,32,64 -o banks\n"
      "  edgemill explore bfs edges.txt --commands | parallel && edgemill explore bfs edges.txt --merge");
  AddProgramArgument(command, flags->sweep.request.program);
  command
      .add_option("GRAPH", flags->sweep.graphs,
                  "Files, data sets or generators; several are ranked by their geometric mean")
      ->required();
  command
      .add_option("--sweep", flags->grid, "NAME=A,B,C: values to try of a name that --tune takes (channels and lanes)")
      ->allow_extra_args(false);
  command.add_option("-o,--output", flags->folder, "The folder for each point's result, best.json and pareto.svg")
      ->capture_default_str();
  AddBackendChoice(command, flags->sweep.backend,
                   "What ranks the points; the model's front is then simulated (model under fast, else rtl)");
  command.add_flag("--no-confirm", flags->no_confirm, "Rank by the model, simulate nothing, and so name no best");
  std::vector<std::string> resources;
  for (const bench::Resource& resource : bench::kResources) resources.emplace_back(resource.name);
  command.add_option("--resource", flags->resource, "What the front sets against MTEPS")
      ->check(CLI::IsMember(resources))
      ->capture_default_str();
  command
      .add_flag("--commands", flags->commands, "Simulate nothing: print a shell command for each run that is missing")
      ->excludes(command.add_flag("--merge", flags->merge, "Run nothing: report on the results that are there"));
  flags->outputs.Add(command, "--json", "Write the report, with every run's own", bench::SweepJson);
  flags->outputs.Add(command, "--csv", "Write the table", bench::SweepCsv);
  flags->outputs.Add(command, "--html", "Write a page with the front and the table", bench::SweepPage);
  AddRunOptions(command, *flags);
  return [flags] { return Explore(*flags); };
}

}  // namespace edgemill::cli
