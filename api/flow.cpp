#include "api/flow.h"

#include <fmt/core.h>

#include <cmath>

#include "api/handover/design_folder.h"
#include "api/handover/make_run_image.h"
#include "api/run/netlist_check.h"
#include "api/run/room.h"
#include "api/values/parameters.h"
#include "api/values/values_csv.h"
#include "dsl/load_program.h"
#include "edgemill/support/error.h"
#include "graphs/generators.h"
#include "graphs/read.h"
#include "host/xrt/xrt_board.h"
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

Run RunOnBackend(const RunRecord& record) {
  const RunOptions& options = record.options;
  if (record.backend == Backend::kReference) return RunReference(record.program, record.graph, options.settings);
  if (record.backend == Backend::kRtl) return SimulateDesign(*record.design, record.graph, options);
  ir::Inputs inputs = Bind(record.program, record.graph, options.settings);
  if (record.backend == Backend::kModel) return ModelDesign(*record.design, record.graph, std::move(inputs), options);
  return RunOnDevice(*host::OpenXrtBoard(options.xclbin, *record.design, options.card), *record.design, record.graph,
                     std::move(inputs), options.tolerance);
}

}  // namespace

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
  options.simulation.seed = options.settings.seed = workload.reading.seed;
  RunRecord record{runnable.program, runnable.DesignOrNull(), backend,           workload.source,
                   workload.reading, workload.graph,          std::move(options)};
  CheckRunOptions(record.options, backend);
  CheckRoom(runnable, workload, backend);
  const FileGuard guard = GuardOutputs({record.options.simulation.trace_file});
  std::ranges::for_each(runnable.files, NoteInput);
  std::ranges::for_each(workload.files, NoteInput);
  record.run = RunOnBackend(record);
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
  const rtlgen::DesignOptions options = request.hardware.Resolve();
  const auto runnable = std::make_shared<Runnable>(Runnable{LoadProgram(request)});
  if (request.saves_values) RefuseIfOnlyOnEdges(runnable->program);
  if (request.saves_edge_values) RequireEdgeOutput(runnable->program);
  if (backend == Backend::kReference) {
    rtlgen::CheckOptions(runnable->program, options);
  } else {
    runnable->design = rtlgen::CompileDesign(runnable->program, options);
  }
  if (backend == Backend::kModel) RequireModel(*runnable->design);
  CheckRoomAhead(*runnable, request.graph, request.reading, backend);
  const auto workload = std::make_shared<Workload>(ReadWorkload(request.graph, request.reading));
  return {runnable, workload, Execute(*runnable, *workload, request.run, backend)};
}

rtlgen::Design Compile(const Request& request, const FolderGraphs& runs) {
  const rtlgen::DesignOptions options = request.hardware.Resolve();
  // Parameters change no hardware, so only a run needs them.
  return rtlgen::CompileDesign(runs.testbench || runs.image ? LoadProgram(request) : dsl::LoadProgram(request.program),
                               options);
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
