#include "api/flow.h"

#include <fmt/core.h>

#include <cmath>

#include "api/handover/design_folder.h"
#include "api/handover/make_run_image.h"
#include "api/handover/open_folder.h"
#include "api/run/netlist_check.h"
#include "api/run/room.h"
#include "api/values/parameters.h"
#include "api/values/values_csv.h"
#include "api/workbench/replacing.h"
#include "api/workbench/simulation.h"
#include "dsl/load_program.h"
#include "edgemill/support/error.h"
#include "graphs/generators.h"
#include "graphs/read.h"
#include "ir/schedule/schedule_json.h"
#include "rtlgen/estimate.h"
#include "sim/synth/synthesis.h"
#include "support/files.h"
#include "support/progress.h"

namespace edgemill::api {
namespace {

void CheckRunOptions(const RunOptions& options, Backend backend) {
  using enum Backend;
  if ((backend == kXrt) == options.xclbin.empty()) throw UserError("--backend xrt and --xclbin FILE go together");
  if (backend != kRtl && !options.simulation.trace_file.empty()) throw UserError("--trace needs --backend rtl");
  const auto [first, last] = options.simulation.traced;
  const bool has_cycles = first != 0 || last != UINT64_MAX;
  if (options.simulation.trace_file.empty() && (has_cycles || options.trace_sweep))
    throw UserError("--trace-cycles and --trace-sweep need --trace FILE");
  if (has_cycles && options.trace_sweep) throw UserError("give --trace-cycles or --trace-sweep, but not both");
  if (first > last) throw UserError(fmt::format("--trace-cycles {}:{} ends before it begins", first, last));
  if (options.trace_sweep == 0) throw UserError("--trace-sweep 0: sweeps are numbered from 1");
  if (backend == kModel && options.simulation.stall_probability != 0)
    throw UserError("--stall-probability needs --backend rtl");
  const auto [relative, absolute] = options.tolerance;
  if (std::isnan(relative + absolute)) throw UserError("--rtol and --atol take numbers, not nan");
  for (const auto& [name, value, most] : {std::tuple("stall_probability", options.simulation.stall_probability, 0.99),
                                          {"rtol", relative, 1},
                                          {"atol", absolute, HUGE_VAL}}) {
    if (!(value >= 0 && value <= most))
      throw UserError(fmt::format("{} is {}; give a number from 0 to {}", name, value, most));
  }
}

bool HasOutput(const ir::Program& program, bool on_edges) {
  return std::ranges::any_of(program.properties,
                             [&](const ir::Property& it) { return it.is_output && it.edges.has_value() == on_edges; });
}

void RequireEdgeOutput(const ir::Program& program) {
  if (HasOutput(program, /*on_edges=*/true)) return;
  throw UserError(program.name + " has no output on its edges; use --values, or make an EdgeProperty an output");
}

void RefuseIfOnlyOnEdges(const ir::Program& program) {
  if (HasOutput(program, /*on_edges=*/true) && !HasOutput(program, /*on_edges=*/false))
    throw UserError(program.name + " has outputs on its edges alone; use --edge-values, and not --values");
}

void SaveTable(const RunRecord& record, const std::filesystem::path& file, decltype(WriteValues)& write) {
  CheckOutputs({file});
  RefuseIfInput(file, record.files);
  WriteFile(file, [&](std::ostream& out) { write(out, record.program, record.graph, record.run.results); });
}

Run RunOnBackend(const RunRecord& record, std::unique_ptr<Session>& session) {
  const RunOptions& options = record.options;
  if (record.backend == Backend::kReference) return RunReference(record.program, record.graph, options.settings);
  const rtlgen::Design& design = *record.design;
  ir::Inputs inputs = Bind(record.program, record.graph, options.settings);
  if (record.backend == Backend::kModel) return ModelDesign(design, record.graph, std::move(inputs), options);
  if (!session) {
    session =
        std::make_unique<Session>(design, record.graph,
                                  record.backend == Backend::kRtl ? std::make_unique<Simulator>(design, record.graph)
                                                                  : OpenCard(design, options.xclbin, options.card));
  }
  return session->Execute(std::move(inputs), options);
}

// A shipped algorithm's name means that algorithm, whatever folders there are.
bool IsFolder(const std::string& program) {
  if (!std::filesystem::is_directory(program)) return false;
  if (!dsl::IsShipped(program)) return true;
  if (std::filesystem::exists(std::filesystem::path(program) / kManifest))
    Announce(fmt::format("Taking {0} as the shipped algorithm; write {0}/ for the folder", program));
  return false;
}

rtlgen::Design OpenFolder(const Request& request, bool checks_parameters) {
  if (!request.hardware.IsEmpty())
    throw UserError(request.program +
                    " is a compiled design, so its hardware is settled; edit its Verilog, or compile it again");
  rtlgen::Design design = OpenDesignFolder(request.program);
  if (checks_parameters) CheckParameters(design.source, request.run.settings);
  return design;
}

Runnable MakeRunnable(const Request& request, Backend backend) {
  const bool is_folder = IsFolder(request.program);
  const rtlgen::DesignOptions options = request.hardware.Resolve();
  Runnable runnable;
  if (is_folder) runnable.design = OpenFolder(request, /*checks_parameters=*/true);
  runnable.program = is_folder ? runnable.design->source : LoadProgram(request);
  if (request.saves_values) RefuseIfOnlyOnEdges(runnable.program);
  if (request.saves_edge_values) RequireEdgeOutput(runnable.program);
  if (backend == Backend::kReference) {
    if (!options.replacements.empty()) throw UserError("--replace needs hardware, and --backend reference has none");
    rtlgen::CheckOptions(runnable.program, options);
    runnable.design.reset();
  } else if (!is_folder) {
    runnable.design = CompileChecked(runnable.program, options);
  }
  return runnable;
}

}  // namespace

bool HardwareChoices::IsEmpty() const {
  return schedule_file.empty() && !preset && replacements.empty() && options.schedule.tunings.empty() &&
         options.board == target::kDefaultBoard && options.disabled_passes.empty() && options.name.empty();
}

rtlgen::DesignOptions HardwareChoices::Resolve(std::vector<ir::Preset> labels) const {
  rtlgen::DesignOptions chosen = options;
  ir::ScheduleRequest& schedule = chosen.schedule;
  schedule = schedule_file.empty() ? ir::ScheduleRequest() : ir::LoadSchedule(schedule_file);
  if (preset) labels.push_back(*preset);
  std::erase(labels, schedule.preset);
  if (!labels.empty() && schedule.MakesEveryChoice()) {
    throw UserError(
        fmt::format("{} makes every choice, so --preset {} would only mislabel the design; give one of them",
                    schedule_file, Name(labels.front())));
  }
  schedule.preset = preset.value_or(schedule.preset);
  std::ranges::copy(options.schedule.tunings, std::back_inserter(schedule.tunings));
  for (const auto& [module, file] : replacements) {
    rtlgen::UserModule loaded = rtlgen::LoadUserModule(module, file);
    const auto is_same = [&](const rtlgen::UserModule& it) {
      return it.replacement.module == loaded.replacement.module;
    };
    if (std::ranges::any_of(chosen.replacements, is_same))
      throw UserError(fmt::format("--replace {} is given twice", module));
    chosen.replacements.push_back(std::move(loaded));
  }
  return chosen;
}

ir::Inputs Workload::Bind(const ir::Program& program, Settings settings) const {
  settings.seed = reading.seed;
  return api::Bind(program, graph, settings);
}

ir::Program LoadProgram(const Request& request) {
  ir::Program program = dsl::LoadProgram(request.program);
  CheckParameters(program, request.run.settings);
  return program;
}

Workload ReadWorkload(const std::string& source, const graphs::ReadOptions& reading) {
  const Progress progress("Reading " + source);
  const FileGuard guard;
  return {source, reading, graphs::ReadGraph(source, reading), progress.Seconds(), guard.Inputs()};
}

void CheckRoom(const Runnable& runnable, const Workload& workload, Backend backend) {
  const graphs::Csr& edges = workload.graph.out_edges;
  CheckRoom(runnable.program, runnable.DesignOrNull(), backend, workload.source,
            {edges.VertexCount(), edges.EdgeCount(), !edges.weights.empty()}, workload.reading.memory_bytes);
}

void CheckRoomAhead(const Runnable& runnable, const std::string& source, const graphs::ReadOptions& reading,
                    Backend backend) {
  if (const std::optional<graphs::GraphSize> size = graphs::GeneratedSize(source)) {
    graphs::RequireRoom(source, *size, reading.memory_bytes);
    CheckRoom(runnable.program, runnable.DesignOrNull(), backend, source, *size, reading.memory_bytes);
  }
}

RunRecord Execute(const Runnable& runnable, const Workload& workload, RunOptions options, Backend backend) {
  std::unique_ptr<Session> session;
  return Execute(runnable, workload, std::move(options), backend, session);
}

RunRecord Execute(const Runnable& runnable, const Workload& workload, RunOptions options, Backend backend,
                  std::unique_ptr<Session>& session) {
  options.simulation.seed = options.settings.seed = workload.reading.seed;
  RunRecord record{runnable.program, runnable.DesignOrNull(), backend,           workload.source,
                   workload.reading, workload.graph,          std::move(options)};
  CheckRunOptions(record.options, backend);
  if (!session) CheckRoom(runnable, workload, backend);
  const FileGuard guard = GuardOutputs({record.options.simulation.trace_file});
  std::ranges::for_each(runnable.files, NoteInput);
  std::ranges::for_each(workload.files, NoteInput);
  record.run = RunOnBackend(record, session);
  record.run.seconds.read = workload.read_seconds;
  record.files = guard.Inputs();
  record.options.settings.input_values.clear();
  return record;
}

void SaveValues(const RunRecord& record, const std::filesystem::path& file) { SaveTable(record, file, WriteValues); }

void SaveEdgeValues(const RunRecord& record, const std::filesystem::path& file) {
  RequireEdgeOutput(record.program);
  SaveTable(record, file, WriteEdgeValues);
}

KeptRun RunProgram(const Request& request, Backend backend) {
  CheckRunOptions(request.run, backend);
  const FileGuard guard = GuardOutputs(request.outputs);
  const auto runnable = std::make_shared<Runnable>(MakeRunnable(request, backend));
  if (backend == Backend::kModel) RequireModel(*runnable->design);
  CheckRoomAhead(*runnable, request.graph, request.reading, backend);
  const auto workload = std::make_shared<Workload>(ReadWorkload(request.graph, request.reading));
  return {runnable, workload, Execute(*runnable, *workload, request.run, backend)};
}

rtlgen::Design Compile(const Request& request, const FolderGraphs& runs) {
  // Parameters change no hardware, so only a run needs them.
  const bool is_run = runs.testbench || runs.image;
  if (IsFolder(request.program)) return OpenFolder(request, is_run);
  const rtlgen::DesignOptions options = request.hardware.Resolve();
  return CompileChecked(is_run ? LoadProgram(request) : dsl::LoadProgram(request.program), options);
}

Paths WriteFolder(const rtlgen::Design& design, const std::filesystem::path& folder, const Request& request,
                  const FolderGraphs& runs) {
  Settings settings = request.run.settings;
  settings.seed = request.reading.seed;
  const auto run_on = [&](const std::optional<std::string>& graph) -> std::optional<host::RunImage> {
    if (!graph) return std::nullopt;
    return MakeRunImage(design, graphs::ReadGraph(*graph, request.reading), settings);
  };
  return WriteDesignFolder(design, folder, {run_on(runs.testbench), run_on(runs.image)});
}

Synthesis Synthesise(const Request& request, bool estimate) {
  const FileGuard guard = GuardOutputs(request.outputs);
  const bool simulates = !request.graph.empty();
  Synthesis done{Compile(request)};
  if (estimate && !done.design.replaced.empty())
    throw UserError("--estimate knows only Edgemill's own modules, but " + DescribeReplacements(done.design) +
                    "; leave it out");
  std::optional<Workload> workload;
  std::optional<Run> of_rtl;
  const Runnable runnable{done.design.source, done.design};
  RunOptions options = request.run;
  if (simulates) {
    workload = ReadWorkload(request.graph, request.reading);
    of_rtl = Execute(runnable, *workload, options, Backend::kRtl).run;
    RequireShortRun(*of_rtl, request.graph);
  }
  done.report = estimate ? rtlgen::EstimateSynthesis(done.design.dataflow) : sim::Synthesise(done.design.verilog);
  done.fit = rtlgen::CheckFit(done.design, done.report);
  if (!simulates) return done;
  options.of_netlist = options.quick_build = true;
  done.netlist = CompareWithRtl(Execute(runnable, *workload, options, Backend::kRtl).run, *of_rtl);
  return done;
}

}  // namespace edgemill::api
