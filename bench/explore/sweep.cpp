#include "bench/explore/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "bench/runs_json.h"
#include "edgemill/support/error.h"
#include "ir/program_json.h"
#include "rtlgen/estimate.h"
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

using Tunings = std::vector<ir::Tuning>;

constexpr size_t kMostPoints = 100'000;

std::string Text(const ir::Tuning& tuning) { return fmt::format("{}={}", tuning.name, tuning.value); }

std::string Label(const Tunings& tunings) {
  std::string label;
  for (const ir::Tuning& tuning : tunings) label += (label.empty() ? "" : " ") + Text(tuning);
  return label;
}

std::vector<Tunings> Combinations(const std::vector<Dimension>& grid) {
  std::vector<Tunings> points{{}};
  for (const Dimension& dimension : grid) {
    if (std::ranges::count(grid, dimension.knob, &Dimension::knob) > 1)
      throw UserError(fmt::format("--sweep {0} is given twice; list its values once, as {0}=A,B,C", dimension.knob));
    const std::set<double> values(dimension.values.begin(), dimension.values.end());
    for (const double value : dimension.values) {
      ir::Schedule any{.engine = ir::EngineKind::kAuto};
      ir::Apply({dimension.knob, value, "--sweep"}, any);
    }
    if (points.size() * values.size() > kMostPoints)
      throw UserError(fmt::format("--sweep: the grid has over {} points; list fewer values", kMostPoints));
    for (const Tunings& point : std::exchange(points, {})) {
      for (const double value : values) points.emplace_back(point).push_back({dimension.knob, value, "--sweep"});
    }
  }
  return points;
}

// Migration can lead several points to one design. One that has its own tunings stands for them, or else the first.
void PruneRepeats(std::vector<SweepPoint>& points) {
  std::map<fs::path, std::string> labels;
  for (const bool departs : {false, true}) {
    for (SweepPoint& point : points) {
      if (point.Impossible() || point.departure.empty() == departs) continue;
      const auto [first, is_new] = labels.try_emplace(point.file, point.run.design);
      if (is_new) continue;
      point.run = {.program = point.run.program,
                   .graph = point.run.graph,
                   .design = point.run.design,
                   .status = Outcome::kPruned,
                   .notes = {"it becomes the same design as " + first->second}};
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

Sweep::Sweep(api::Request request, std::vector<Dimension> grid, fs::path folder)
    : request_(std::move(request)), folder_(std::move(folder)) {
  request_.outputs.insert(request_.outputs.end(), {folder_ / kBestFile, folder_ / kPlotFile});
  // The outputs can be checked only once the folder is there, and a sweep that is refused makes none.
  const FileGuard guard(request_.outputs);
  design_ = request_.hardware.Resolve();
  program_ = api::LoadProgram(request_);
  workload_ = api::ReadWorkload(request_.graph, request_.reading);
  program_checksum_ = ir::Checksum(program_);
  graph_checksum_ = graphs::Checksum(workload_.graph);
  inputs_checksum_ = InputsChecksum(workload_.Bind(program_, request_.run.settings), workload_.graph);
  if (grid.empty()) {
    grid = {{"channels", {1, 2, 4}}, {"vertex_lanes", {2, 4, 8}}, {"edge_lanes", {8, 16}}};
    for (const ir::Tuning& fixed : design_.schedule.tunings)
      std::erase_if(grid, [&](const Dimension& d) { return d.knob == fixed.name; });
  }
  if (grid.empty())
    throw UserError("the channels and lanes are all fixed, which leaves nothing to vary; give --sweep NAME=A,B,C");
  Progress progress("Planning the sweep");
  for (Tunings& tunings : Combinations(grid)) {
    progress.SetDetail(Label(tunings));
    points_.push_back(Plan(std::move(tunings)));
  }
  PruneRepeats(points_);
  if (std::ranges::all_of(points_, &SweepPoint::Impossible)) {
    throw UserError(fmt::format("no point of the sweep is possible. The first, {}: {}", points_.front().run.design,
                                points_.front().run.notes.front()));
  }
  fs::create_directories(folder_);
  CheckOutputs(request_.outputs);
}

rtlgen::Design Sweep::Compile(const SweepPoint& point) const {
  rtlgen::DesignOptions options = design_;
  options.schedule.tunings.insert(options.schedule.tunings.end(), point.tunings.begin(), point.tunings.end());
  return rtlgen::CompileDesign(program_, options);
}

SweepPoint Sweep::Plan(Tunings tunings) const {
  SweepPoint point{.tunings = std::move(tunings), .run = {.status = Outcome::kPending}};
  try {
    const rtlgen::Design design = Compile(point);
    const graphs::Csr& edges = workload_.graph.out_edges;
    host::CheckCapacity(design.dataflow, design.board, edges.VertexCount(), edges.EdgeCount());
    const rtlgen::SynthesisReport estimate = rtlgen::EstimateSynthesis(design.dataflow);
    point.resources = estimate.resources;
    point.over_budget = !rtlgen::CheckFit(design, estimate).fits;
    const ir::Schedule& built = design.dataflow.schedule;
    for (const ir::Tuning& tuning : point.tunings) {
      const ir::Knob& knob = ir::FindKnob(tuning.name, tuning.origin);
      if (!knob.AppliesTo(built.engine) || knob.Get(built) != tuning.value) point.departure = design.why_this_engine;
    }
    Sha256 key;
    sim::HashSources(design.verilog, key);
    for (const ir::Knob& knob : ir::Knobs()) key.AddField(fmt::format("{}", knob.Get(built)));
    key.AddField(Name(built.preset)).AddField(ToJson(design.board).dump()).AddField(Version());
    key.AddField(program_checksum_).AddField(graph_checksum_).AddField(inputs_checksum_);
    point.file = folder_ / fmt::format("point-{:.16}.json", key.Finish());
    ReadResult(design, point);
  } catch (const UserError& error) {
    point.run = {.status = Outcome::kPruned, .notes = {error.what()}};
  }
  point.run.program = program_.name;
  point.run.graph = workload_.source;
  point.run.design = Label(point.tunings);
  return point;
}

// A file that is damaged, or whose command ran after the program or the graph had changed, leaves the point pending.
void Sweep::ReadResult(const rtlgen::Design& design, SweepPoint& point) const {
  if (!fs::exists(point.file)) return;
  try {
    Measurement run = FromReport(ReadFile(point.file), point.file);
    if (run.program_checksum != program_checksum_ || run.graph_checksum != graph_checksum_ ||
        run.schedule != design.dataflow.schedule) {
      throw UserError(point.file.string() + " is the result of another program, graph or schedule");
    }
    point.run = std::move(run);
  } catch (const UserError& error) {
    point.run.notes = {error.what()};
    return;
  }
  // `synth` may have checked this design since it ran.
  if (const rtlgen::Timing known = sim::KnownTiming(design); known != rtlgen::Timing::kUnchecked)
    point.run.timing = known;
  if (!point.run.Ok()) return;
  const std::string why_no_rate = rtlgen::WhyNoRate(design.dataflow.schedule, point.run.timing);
  if (!why_no_rate.empty()) {
    point.run.mteps = {};
    point.run.milliseconds.reset();
    point.run.notes = {why_no_rate};
  } else if (!point.run.mteps.per_run) {
    point.run = {.status = Outcome::kPending,
                 .notes = {"its clock has been passed since it ran; run it again for its rates"}};
  }
}

void Sweep::RunPending() {
  const auto pending = std::ranges::count_if(points_, &SweepPoint::Pending);
  int started = 0;
  for (SweepPoint& point : points_) {
    if (!point.Pending()) continue;
    const std::string label = point.run.design;
    Announce(fmt::format("point {} of {}: {}", ++started, pending, label));
    try {
      point.run = FromRecord(api::Execute({program_, Compile(point)}, workload_, request_.run, api::Backend::kRtl));
    } catch (const UserError& error) {
      point.run.status = Outcome::kRefused;
      point.run.notes = {error.what()};
    }
    point.run.design = label;
    if (!point.Impossible()) WriteFile(point.file, point.run.reports.front());
  }
}

std::string Sweep::Commands(const std::vector<std::string>& run) const {
  std::string lines;
  for (const SweepPoint& point : points_) {
    if (!point.Pending()) continue;
    std::vector<std::string> words = run;
    for (const ir::Tuning& tuning : point.tunings) words.push_back("--tune=" + Text(tuning));
    words.insert(words.end(), {"--json=" + point.file.string(), "--", request_.program, request_.graph});
    std::ranges::transform(words, words.begin(), ShellWord);
    lines += fmt::format("cd {} && {}\n", ShellWord(fs::current_path()), fmt::join(words, " "));
  }
  return lines;
}

}  // namespace edgemill::bench
