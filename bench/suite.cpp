#include "bench/suite.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/values/parameters.h"
#include "bench/cpu/baseline.h"
#include "bench/data_folder.h"
#include "bench/runs_json.h"
#include "bench/sources.h"
#include "dsl/load_program.h"
#include "edgemill/support/error.h"
#include "support/progress.h"

namespace edgemill::bench {
namespace {

struct Entrant {
  std::string argument;
  ir::Program program;
  bool tuned = false;
  std::vector<api::Runnable> designs;
};

// A program on a graph, with the options of each of its runs.
struct Case {
  const Entrant& entrant;
  const api::Workload& workload;
  std::vector<api::RunOptions> runs;
  bool over_sources = false;
};

template <typename T>
std::vector<T> Distinct(const std::vector<T>& items) {
  std::vector<T> distinct;
  for (const T& item : items) {
    if (std::ranges::count(distinct, item) == 0) distinct.push_back(item);
  }
  return distinct;
}

// Its short name, unless another has the same.
std::string Label(const std::string& argument, const std::vector<std::string>& all) {
  return std::ranges::count(all, ShortName(argument), ShortName) > 1 ? argument : ShortName(argument);
}

bool HasParameter(const ir::Program& program, const std::string& name) {
  return std::ranges::count(program.parameters, name, &ir::Parameter::name) != 0;
}

bool HasInput(const ir::Program& program, const std::string& name) {
  return api::HasMatrix(program, name) || std::ranges::any_of(program.properties, [&](const ir::Property& property) {
           return api::IsFedBy(property, name);
         });
}

// Less the settings that are meant for other programs.
api::RunOptions OptionsFor(const Suite& suite, const ir::Program& program) {
  api::RunOptions options = suite.common.run;
  std::erase_if(options.settings.parameters,
                [&](const auto& setting) { return !HasParameter(program, setting.first); });
  std::erase_if(options.settings.input_files, [&](const auto& input) { return !HasInput(program, input.first); });
  return options;
}

Entrant Compile(const Suite& suite, rtlgen::DesignOptions options, const std::string& argument) {
  Entrant entrant{argument, dsl::LoadProgram(argument)};
  entrant.tuned = !options.schedule.tunings.empty() || !entrant.program.directives.empty();
  api::CheckParameters(entrant.program, OptionsFor(suite, entrant.program).settings);
  for (const ir::Preset preset : Distinct(suite.presets)) {
    options.schedule.preset = preset;
    try {
      entrant.designs.push_back({entrant.program, rtlgen::CompileDesign(entrant.program, options)});
      if (suite.backend == api::Backend::kModel) api::RequireModel(*entrant.designs.back().design);
    } catch (const UserError& error) {
      throw UserError(fmt::format("{} under the preset {}: {}", argument, Name(preset), error.what()));
    }
  }
  return entrant;
}

void CheckUsed(const Suite& suite, const std::vector<Entrant>& entrants) {
  const auto require = [&](const auto& settings, auto has, std::string_view flag, std::string_view what) {
    for (const auto& setting : settings) {
      if (std::ranges::any_of(entrants, [&](const Entrant& e) { return has(e.program, setting.first); })) continue;
      throw UserError(fmt::format("{} {}: there is no such {} in {}; correct it, or leave it out", flag, setting.first,
                                  what, fmt::join(suite.programs, " or ")));
    }
  };
  require(suite.common.run.settings.parameters, HasParameter, "--set", "parameter");
  require(suite.common.run.settings.input_files, HasInput, "--input", "input");
  if (suite.sources > 0 && std::ranges::none_of(entrants, SourceParameter, &Entrant::program))
    throw UserError("--sources needs a program that starts from one source and outputs a distance, such as bfs");
}

Case PlanCase(const Suite& suite, const Entrant& entrant, const api::Workload& workload) {
  const api::RunOptions options = OptionsFor(suite, entrant.program);
  const auto& parameters = options.settings.parameters;
  try {
    workload.Bind(entrant.program, options.settings);
  } catch (const UserError& error) {
    throw UserError(fmt::format("{} on {}: {}", entrant.argument, workload.source, error.what()));
  }
  const ir::Parameter* source = SourceParameter(entrant.program);
  if (suite.sources == 0 || source == nullptr) return {entrant, workload, {options}};

  if (std::ranges::any_of(parameters, [&](const auto& setting) { return setting.first == source->name; }))
    throw UserError(fmt::format("--sources chooses the sources, so leave out --set {}", source->name));
  Case planned{entrant, workload, {}, true};
  for (const graphs::VertexRank vertex : SeededSources(workload.graph, suite.sources, suite.common.reading.seed)) {
    planned.runs.emplace_back(options).settings.parameters.emplace_back(source->name,
                                                                        workload.graph.names.Name(vertex));
  }
  if (planned.runs.empty())
    throw UserError(fmt::format("--sources: no vertex of {} has an edge to another", workload.source));
  return planned;
}

template <typename Measure>
Measurement MeasureCase(const Case& planned, const Measure& measure) {
  std::vector<Measurement> runs;
  try {
    for (const api::RunOptions& options : planned.runs) runs.push_back(measure(options));
  } catch (const UserError& error) {
    runs.push_back({.status = Outcome::kRefused, .notes = {error.what()}});
  }
  return planned.over_sources ? OverSources(runs) : runs.front();
}

std::vector<Measurement> RunCase(const Suite& suite, const Case& planned) {
  const std::string program = Label(planned.entrant.argument, suite.programs);
  const std::string graph = Label(planned.workload.source, suite.graphs);
  std::vector<Measurement> rows;
  for (const api::Runnable& runnable : planned.entrant.designs) {
    const std::string label =
        fmt::format("{}{}", Name(runnable.design->dataflow.schedule.preset), planned.entrant.tuned ? ", tuned" : "");
    Announce(fmt::format("{} on {}, {}", program, graph, label));
    rows.push_back(MeasureCase(planned, [&](const auto& options) {
      return FromRecord(api::Execute(runnable, planned.workload, options, suite.backend));
    }));
    rows.back().design = label;
  }
  if (suite.cpu_baseline && HasCpuBaseline() && HasCpuCounterpart(planned.entrant.argument)) {
    rows.push_back(MeasureCase(planned, [&](const auto& options) {
      return MeasureOnCpu(planned.entrant.program, planned.workload.graph, options.settings);
    }));
  }
  for (Measurement& row : rows) {
    row.program = program;
    row.graph = graph;
  }
  return rows;
}

}  // namespace

std::vector<Measurement> RunSuite(Suite suite) {
  using enum ir::Preset;
  const FileGuard guard = GuardOutputs(suite.common.outputs);
  suite.programs = Distinct(suite.programs);
  suite.graphs = Distinct(LocateGraphs(suite.graphs, suite.data));
  const rtlgen::DesignOptions design = suite.common.hardware.Resolve(suite.presets);
  if (suite.presets.empty() && !suite.common.hardware.schedule_file.empty()) suite.presets = {design.schedule.preset};
  if (suite.presets.empty() && suite.backend == api::Backend::kModel) suite.presets = {kFast};
  if (suite.presets.empty()) suite.presets = {kNarrow, kPaper, kFast};
  std::vector<Entrant> entrants;
  for (const std::string& program : suite.programs) entrants.push_back(Compile(suite, design, program));
  CheckUsed(suite, entrants);
  std::vector<api::Workload> workloads;
  for (const std::string& graph : suite.graphs) {
    for (const Entrant& entrant : entrants) {
      for (const api::Runnable& runnable : entrant.designs)
        api::CheckRoomAhead(runnable, graph, suite.common.reading, suite.backend);
    }
  }
  for (const std::string& graph : suite.graphs) workloads.push_back(api::ReadWorkload(graph, suite.common.reading));
  std::vector<Case> cases;
  for (const Entrant& entrant : entrants) {
    for (const api::Workload& workload : workloads) cases.push_back(PlanCase(suite, entrant, workload));
  }
  std::vector<Measurement> rows;
  for (const Case& planned : cases) std::ranges::move(RunCase(suite, planned), std::back_inserter(rows));
  return rows;
}

}  // namespace edgemill::bench
