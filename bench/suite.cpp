#include "bench/suite.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/values/parameters.h"
#include "bench/cpu/baseline.h"
#include "bench/data_folder.h"
#include "bench/sources.h"
#include "bench/workload.h"
#include "dsl/load_program.h"
#include "edgemill/support/error.h"
#include "support/progress.h"

namespace edgemill::bench {
namespace {

struct Entrant {
  std::string argument;
  ir::Program program;
  std::vector<rtlgen::Design> designs;
};

// A program on a graph, with the options of each of its runs.
struct Case {
  const Entrant& entrant;
  const Workload& workload;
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
  return std::ranges::count(Distinct(all), ShortName(argument), ShortName) > 1 ? argument : ShortName(argument);
}

bool HasParameter(const ir::Program& program, const std::string& name) {
  return std::ranges::count(program.parameters, name, &ir::Parameter::name) != 0;
}

bool HasInput(const ir::Program& program, const std::string& name) {
  return std::ranges::any_of(program.properties,
                             [&](const ir::Property& property) { return api::IsFedBy(property, name); });
}

// Less the settings that are meant for other programs.
api::RunOptions OptionsFor(const Suite& suite, const ir::Program& program) {
  api::RunOptions options = suite.run;
  std::erase_if(options.settings.parameters,
                [&](const auto& setting) { return !HasParameter(program, setting.first); });
  std::erase_if(options.settings.input_files, [&](const auto& input) { return !HasInput(program, input.first); });
  return options;
}

Entrant Compile(const Suite& suite, const std::string& argument) {
  Entrant entrant{argument, dsl::LoadProgram(argument)};
  api::CheckParameters(entrant.program, OptionsFor(suite, entrant.program).settings);
  rtlgen::DesignOptions options = suite.design;
  for (const ir::Preset preset : Distinct(suite.presets)) {
    options.schedule.preset = preset;
    try {
      entrant.designs.push_back(rtlgen::CompileDesign(entrant.program, options));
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
      throw UserError(fmt::format("{} {}: there is no such {} in {}", flag, setting.first, what,
                                  fmt::join(suite.programs, " or ")));
    }
  };
  require(suite.run.settings.parameters, HasParameter, "--set", "parameter");
  require(suite.run.settings.input_files, HasInput, "--input", "input");
  if (suite.sources > 0 && std::ranges::none_of(entrants, SourceParameter, &Entrant::program))
    throw UserError("--sources needs a program that starts from one source and outputs a distance, such as bfs");
}

Case PlanCase(const Suite& suite, const Entrant& entrant, const Workload& workload) {
  const api::RunOptions options = OptionsFor(suite, entrant.program);
  const auto& parameters = options.settings.parameters;
  try {
    api::Bind(entrant.program, workload.graph, options.settings);
  } catch (const UserError& error) {
    throw UserError(fmt::format("{} on {}: {}", entrant.argument, workload.source, error.what()));
  }
  const ir::Parameter* source = SourceParameter(entrant.program);
  if (suite.sources == 0 || source == nullptr) return {entrant, workload, {options}};

  if (std::ranges::any_of(parameters, [&](const auto& setting) { return setting.first == source->name; }))
    throw UserError(fmt::format("--sources chooses the sources, so leave out --set {}", source->name));
  Case planned{entrant, workload, {}, true};
  for (const graphs::VertexRank vertex : SeededSources(workload.graph, suite.sources, suite.reading.seed)) {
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
  for (const rtlgen::Design& design : planned.entrant.designs) {
    const bool tuned = !suite.design.schedule.tunings.empty() || !design.source.directives.empty();
    const std::string label = fmt::format("{}{}", Name(design.dataflow.schedule.preset), tuned ? ", tuned" : "");
    Announce(fmt::format("{} on {}, {}", program, graph, label));
    rows.push_back(
        MeasureCase(planned, [&](const auto& options) { return planned.workload.Simulate(design, options); }));
    rows.back().design = label;
  }
  if (suite.cpu_baseline && HasCpuCounterpart(planned.entrant.argument)) {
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

std::vector<Measurement> RunSuite(const Suite& suite) {
  std::vector<Entrant> entrants;
  for (const std::string& program : Distinct(suite.programs)) entrants.push_back(Compile(suite, program));
  CheckUsed(suite, entrants);
  std::vector<Workload> workloads;
  for (const std::string& graph : Distinct(suite.graphs)) workloads.emplace_back(graph, suite.reading);
  std::vector<Case> cases;
  for (const Entrant& entrant : entrants) {
    for (const Workload& workload : workloads) cases.push_back(PlanCase(suite, entrant, workload));
  }
  std::vector<Measurement> rows;
  for (const Case& planned : cases) {
    for (Measurement& row : RunCase(suite, planned)) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace edgemill::bench
