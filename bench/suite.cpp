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
#include "rtlgen/netlist/template_library.h"
#include "support/progress.h"

namespace edgemill::bench {
namespace {

struct Variant {
  api::Runnable runnable;
  std::optional<api::ModulesCost> modules_cost;
};

struct Entrant {
  std::string argument;
  ir::Program program;
  bool tuned = false;
  std::vector<Variant> designs;  // Each that has replacements follows its own without them.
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

bool HasPlaceFor(const rtlgen::Design& design, const std::vector<rtlgen::UserModule>& modules) {
  return std::ranges::all_of(modules, [&](const rtlgen::UserModule& module) {
    const std::string name = std::string(rtlgen::kTemplateMark) + module.replacement.module;
    return design.verilog.files.contains(rtlgen::OwnPath(design.verilog.top, "rtl/" + name + ".v"));
  });
}

// Unless the user `chose_presets`, those that have no place for a replacement are left out.
Entrant Compile(const Suite& suite, rtlgen::DesignOptions options, const std::string& argument, bool chose_presets) {
  Entrant entrant{argument, dsl::LoadProgram(argument)};
  entrant.tuned = !options.schedule.tunings.empty() || !entrant.program.directives.empty();
  api::CheckParameters(entrant.program, OptionsFor(suite, entrant.program).settings);
  const std::vector<ir::Preset> presets = Distinct(suite.presets);
  for (const ir::Preset preset : presets) {
    options.schedule.preset = preset;
    try {
      rtlgen::DesignOptions plain = options;
      plain.replacements.clear();
      rtlgen::Design own = rtlgen::CompileDesign(entrant.program, plain);
      const bool is_last_chance = preset == presets.back() && entrant.designs.empty();
      if (!chose_presets && !is_last_chance && !HasPlaceFor(own, options.replacements)) continue;
      entrant.designs.push_back({{entrant.program, std::move(own)}});
      if (!options.replacements.empty())
        entrant.designs.push_back({{entrant.program, api::CompileChecked(entrant.program, options)}});
      if (suite.backend == api::Backend::kModel) api::RequireModel(*entrant.designs.back().runnable.design);
    } catch (const UserError& error) {
      throw UserError(fmt::format("{} under the preset {}: {}", argument, Name(preset), error.what()));
    }
  }
  return entrant;
}

void SynthesiseReplacements(Entrant& entrant) {
  for (size_t index = 1; index < entrant.designs.size(); ++index) {
    const rtlgen::Design& replaced = *entrant.designs[index].runnable.design;
    if (replaced.replaced.empty()) continue;
    for (Variant& variant : std::span(entrant.designs).subspan(index - 1, 2))
      variant.modules_cost = api::CostOfReplaced(*variant.runnable.design, replaced);
  }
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
  for (const Variant& variant : planned.entrant.designs) {
    const api::Runnable& runnable = variant.runnable;
    std::string label =
        fmt::format("{}{}", Name(runnable.design->dataflow.schedule.preset), planned.entrant.tuned ? ", tuned" : "");
    for (const rtlgen::Replacement& replacement : runnable.design->replaced) label += ", " + replacement.file;
    Announce(fmt::format("{} on {}, {}", program, graph, label));
    std::unique_ptr<api::Session> session;
    rows.push_back(MeasureCase(planned, [&](const auto& options) {
      return FromRecord(api::Execute(runnable, planned.workload, options, suite.backend, session));
    }));
    rows.back().design = label;
    rows.back().modules_cost = variant.modules_cost;
  }
  if (suite.cpu_baseline && HasCpuBaseline() && HasCpuCounterpart(planned.entrant.argument)) {
    rows.push_back(MeasureCase(planned, [&](const auto& options) {
      return MeasureOnCpu(planned.entrant.program, planned.workload.graph, options.settings);
    }));
    const std::optional<double> on_cpu = rows.back().milliseconds;
    for (Measurement& row : rows) {
      if (on_cpu && row.schedule && row.milliseconds) row.vs_cpu = *on_cpu / *row.milliseconds;
    }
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
  const bool chose_presets = !suite.presets.empty();
  if (suite.presets.empty() && suite.backend == api::Backend::kModel) suite.presets = {kFast};
  if (suite.presets.empty()) suite.presets = {kNarrow, kPaper, kFast};
  std::vector<Entrant> entrants;
  for (const std::string& program : suite.programs) entrants.push_back(Compile(suite, design, program, chose_presets));
  CheckUsed(suite, entrants);
  std::vector<api::Workload> workloads;
  for (const std::string& graph : suite.graphs) {
    for (const Entrant& entrant : entrants) {
      for (const Variant& variant : entrant.designs)
        api::CheckRoomAhead(variant.runnable, graph, suite.common.reading, suite.backend);
    }
  }
  for (const std::string& graph : suite.graphs) workloads.push_back(api::ReadWorkload(graph, suite.common.reading));
  std::vector<Case> cases;
  for (const Entrant& entrant : entrants) {
    for (const api::Workload& workload : workloads) cases.push_back(PlanCase(suite, entrant, workload));
  }
  std::ranges::for_each(entrants, SynthesiseReplacements);
  std::vector<Measurement> rows;
  for (const Case& planned : cases) std::ranges::move(RunCase(suite, planned), std::back_inserter(rows));
  return rows;
}

}  // namespace edgemill::bench
