#include "bench/explore/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bench/runs_json.h"
#include "edgemill/support/error.h"
#include "ir/program_json.h"
#include "ir/schedule/schedule_json.h"
#include "rtlgen/fit.h"
#include "sim/source_files.h"
#include "sim/synth/synthesis.h"
#include "support/files.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/progress.h"

namespace edgemill::bench {
namespace fs = std::filesystem;
namespace {

using enum api::Backend;

PointRuns& RunsOf(SweepPoint& point, api::Backend backend) {
  return backend == kModel ? point.modelled : point.simulated;
}

void Summarise(PointRuns& runs) {
  std::vector<Measurement> all;
  std::ranges::transform(runs.graphs, std::back_inserter(all), &PointRuns::OnGraph::run);
  // So that a run which is still to be made is never hidden by one that failed.
  std::ranges::stable_partition(all, [](const Measurement& run) { return run.status == Outcome::kPending; });
  runs.all = OverGraphs(all);
}

void Prune(SweepPoint& point, const std::string& program, const std::string& reason) {
  point.modelled = {};
  point.simulated = {
      .all = {.program = program, .design = Label(point.tunings), .status = Outcome::kPruned, .notes = {reason}}};
}

// Migration can lead several points to one design. One that has its own tunings stands for them, or else the first.
void PruneRepeats(std::vector<SweepPoint>& points, const std::string& program) {
  std::map<fs::path, std::string> labels;
  for (const bool departs : {false, true}) {
    for (SweepPoint& point : points) {
      if (point.Impossible() || point.departure.empty() == departs) continue;
      const auto [first, is_new] = labels.try_emplace(point.simulated.graphs.front().file, Label(point.tunings));
      if (!is_new) Prune(point, program, "it becomes the same design as " + first->second);
    }
  }
}

std::string InputsChecksum(const ir::Inputs& inputs, const graphs::Graph& graph) {
  Sha256 hash;
  const auto add = [&](const std::vector<ir::Bits>& values) {
    hash.AddField(std::to_string(values.size())).Add(std::as_bytes(std::span(values)));
  };
  std::ranges::for_each(inputs.parameters, add);
  for (const auto& column : inputs.columns) add(column.second);
  return hash.AddField(fmt::format("{} {}", inputs.max_iterations, graph.undirected)).Finish();
}

std::string ShellWord(const std::string& word) {
  if (word.find('\n') != std::string::npos)
    throw UserError("--commands prints a command a line, so no path or argument may hold a line break; rename it");
  const auto is_plain = [](unsigned char c) {
    return (c < 128 && std::isalnum(c) != 0) || std::string_view("_-./:=,").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

Sweep::Sweep(SweepOptions options) : options_(std::move(options)) {
  api::Request& request = options_.request;
  if (!options_.confirms && options_.backend == kRtl) throw UserError("--no-confirm needs --backend model");
  if (!options_.confirms) options_.backend = kModel;
  request.outputs.insert(request.outputs.end(), {options_.folder / kBestFile, options_.folder / kPlotFile});
  // The outputs can be checked only once the folder is there, and a sweep that is refused makes none.
  const FileGuard guard(request.outputs);
  design_ = request.hardware.Resolve();
  is_modelled_ = options_.backend ? options_.backend == kModel
                                  : design_.schedule.preset == ir::Preset::kFast && design_.replacements.empty();
  program_ = api::LoadProgram(request);
  program_checksum_ = ir::Checksum(program_);
  std::vector<Tunings> grid =
      options_.grid.empty() ? DefaultPoints(program_, design_, is_modelled_) : Combinations(options_.grid);
  ReadGraphs();
  Progress progress("Planning the sweep");
  for (Tunings& tunings : grid) {
    progress.SetDetail(Label(tunings));
    points_.push_back(Plan(std::move(tunings)));
  }
  PruneRepeats(points_, program_.name);
  if (std::ranges::all_of(points_, &SweepPoint::Impossible)) {
    const Measurement& first = points_.front().Run();
    throw UserError(
        fmt::format("no point of the sweep is possible. The first, {}: {}", first.design, first.notes.front()));
  }
  ChooseForRtl();
  fs::create_directories(options_.folder);
  CheckOutputs(request.outputs);
}

void Sweep::ReadGraphs() {
  const api::Request& request = options_.request;
  for (const std::string& source : options_.graphs)
    api::CheckRoomAhead({program_}, source, request.reading, kReference);
  for (const std::string& source : options_.graphs) {
    api::Workload workload = api::ReadWorkload(source, request.reading);
    std::string checksum = graphs::Checksum(workload.graph), inputs;
    const auto same = std::ranges::find(graphs_, checksum, &SweptGraph::checksum);
    if (same != graphs_.end())
      throw UserError(fmt::format("{} and {} are the same graph; give it once", same->workload.source, source));
    try {
      inputs = InputsChecksum(workload.Bind(program_, request.run.settings), workload.graph);
    } catch (const UserError& error) {
      if (options_.graphs.size() == 1) throw;
      throw UserError(fmt::format("{} on {}: {}", request.program, source, error.what()));
    }
    graphs_.push_back({std::move(workload), std::move(checksum), std::move(inputs)});
  }
}

api::Runnable Sweep::Compile(const SweepPoint& point) const {
  return {program_, api::CompileChecked(program_, Tuned(design_, point.tunings))};
}

SweepPoint Sweep::Plan(Tunings tunings) const {
  SweepPoint point{.tunings = std::move(tunings)};
  try {
    const api::Runnable runnable = Compile(point);
    const rtlgen::Design& design = *runnable.DesignOrNull();
    const ir::Schedule& built = design.dataflow.schedule;
    if (options_.backend == kModel) api::RequireModel(design);
    const api::Backend ranker = is_modelled_ && built.IsScheduled() ? kModel : kRtl;
    for (const SweptGraph& graph : graphs_) api::CheckRoom(runnable, graph.workload, ranker);
    const rtlgen::SynthesisReport estimate = api::EstimateWithReplacements(design);
    point.resources = estimate.resources;
    point.over_budget = !rtlgen::CheckFit(design, estimate).fits;
    for (const ir::Tuning& tuning : point.tunings) {
      const ir::Knob& knob = ir::FindKnob(tuning.name, tuning.origin);
      if (!knob.AppliesTo(built.engine) || knob.Get(built) != tuning.value) point.departure = design.why_this_engine;
    }
    point.simulated = FindRuns(design, Label(point.tunings), kRtl);
    if (ranker == kModel) point.modelled = FindRuns(design, Label(point.tunings), kModel);
    RunsOf(point, ranker).are_wanted = true;
  } catch (const UserError& error) {
    Prune(point, program_.name, error.what());
  }
  return point;
}

PointRuns Sweep::FindRuns(const rtlgen::Design& design, const std::string& label, api::Backend backend) const {
  const ir::Schedule& built = design.dataflow.schedule;
  PointRuns runs;
  for (const SweptGraph& graph : graphs_) {
    Sha256 key;
    sim::HashSources(design.verilog, key);
    for (const ir::Knob& knob : ir::Knobs()) key.AddField(fmt::format("{}", knob.Get(built)));
    key.AddField(Name(built.preset))
        .AddField(ToJson(design.board).dump())
        .AddField(CodeFingerprint())
        .AddField(Name(backend));
    key.AddField(program_checksum_).AddField(graph.checksum).AddField(graph.inputs_checksum);
    const fs::path file = options_.folder / fmt::format("point-{:.16}.json", key.Finish());
    Measurement& run = runs.graphs.emplace_back(ReadResult(design, graph, backend, file), file).run;
    std::tie(run.program, run.graph, run.design) = std::tie(program_.name, graph.workload.source, label);
  }
  Summarise(runs);
  return runs;
}

// A file that is damaged, or whose command ran after the program or the graph had changed, leaves the run pending.
Measurement Sweep::ReadResult(const rtlgen::Design& design, const SweptGraph& graph, api::Backend backend,
                              const fs::path& file) const {
  if (!fs::exists(file)) return {.status = Outcome::kPending};
  Measurement run;
  try {
    run = FromReport(ReadFile(file), file);
    std::map<std::string, std::string> replaced;
    for (const rtlgen::Replacement& replacement : design.replaced) replaced[replacement.module] = replacement.sha256;
    if (run.program_checksum != program_checksum_ || run.replaced != replaced || run.graph_checksum != graph.checksum ||
        !run.schedule || ToJson(*run.schedule) != ToJson(design.dataflow.schedule) ||
        run.IsSimulated() != (backend == kRtl)) {
      throw UserError(file.string() + " is the result of another program, graph, design or backend");
    }
  } catch (const UserError& error) {
    return {.status = Outcome::kPending, .notes = {error.what()}};
  }
  // `synth` may have checked this design since it ran.
  if (const rtlgen::Timing known = sim::KnownTiming(design); known != rtlgen::Timing::kUnchecked) run.timing = known;
  if (!run.Ok()) return run;
  const std::string why_no_rate = rtlgen::WhyNoRate(design.dataflow.schedule, run.timing);
  if (!why_no_rate.empty()) {
    run.mteps = {};
    run.milliseconds.reset();
    run.notes = {why_no_rate};
  } else if (!run.mteps.per_run) {
    return {.status = Outcome::kPending,
            .notes = {"its clock has been passed since it ran; run it again for its rates"}};
  }
  return run;
}

// A point that fails in RTL leaves the model's front, which may bring others onto it.
void Sweep::ChooseForRtl() {
  if (!options_.confirms) return;
  const Front front(points_, options_.resource, &SweepPoint::modelled);
  for (SweepPoint& point : points_) {
    if (point.modelled.are_wanted) point.simulated.are_wanted = front.Holds(point);
  }
}

bool Sweep::RunWanted(api::Backend backend) {
  const auto is_due = [&](SweepPoint& point) {
    return RunsOf(point, backend).are_wanted && RunsOf(point, backend).Pending() && !point.Impossible();
  };
  const auto due = std::ranges::count_if(points_, is_due);
  for (int started = 0; SweepPoint & point : points_) {
    if (!is_due(point)) continue;
    const std::string label = Label(point.tunings);
    Announce(fmt::format("{}point {} of {}: {}", backend == kModel ? "modelled " : "", ++started, due, label));
    const api::Runnable runnable = Compile(point);
    for (size_t i = 0; i < graphs_.size(); ++i) {
      auto& [run, file] = RunsOf(point, backend).graphs[i];
      if (run.status != Outcome::kPending) continue;
      try {
        run = FromRecord(api::Execute(runnable, graphs_[i].workload, options_.request.run, backend));
      } catch (const UserError& error) {
        run.status = Outcome::kRefused;
        run.notes = {error.what()};
      }
      run.design = label;
      if (run.status != Outcome::kRefused) WriteFile(file, run.reports.front());
    }
    Summarise(RunsOf(point, backend));
  }
  ChooseForRtl();
  return due > 0;
}

void Sweep::RunPending() {
  RunWanted(kModel);
  while (RunWanted(kRtl)) continue;
}

std::string Sweep::Commands(const std::vector<std::string>& run) {
  if (options_.confirms) RunWanted(kModel);
  const api::Backend backend = options_.confirms ? kRtl : kModel;
  std::string lines;
  for (SweepPoint& point : points_) {
    const PointRuns& runs = RunsOf(point, backend);
    for (const auto& [result, file] : runs.graphs) {
      if (!runs.are_wanted || result.status != Outcome::kPending) continue;
      std::vector<std::string> words = run;
      for (const ir::Tuning& tuning : point.tunings) words.push_back("--tune=" + Text(tuning));
      if (backend == kModel) words.emplace_back("--backend=model");
      words.insert(words.end(), {"--json=" + file.string(), "--", options_.request.program, result.graph});
      std::ranges::transform(words, words.begin(), ShellWord);
      lines += fmt::format("cd {} && {}\n", ShellWord(fs::current_path()), fmt::join(words, " "));
    }
  }
  return lines;
}

Front Sweep::Result() const {
  return {points_, options_.resource, options_.confirms ? &SweepPoint::simulated : &SweepPoint::modelled};
}

}  // namespace edgemill::bench
