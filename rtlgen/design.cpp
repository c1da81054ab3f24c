#include "rtlgen/design.h"

#include <fmt/format.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "ir/schedule/resolve.h"
#include "rtlgen/estimate.h"
#include "rtlgen/fit.h"
#include "rtlgen/generate.h"
#include "rtlgen/lower.h"
#include "rtlgen/lowering/traversal.h"

namespace edgemill::rtlgen {
namespace {

// These two are part of lowering, and are switched by the schedule.
constexpr const char* kFanoutPass = "fanout-trees";
constexpr const char* kTraversalPass = "traversal";

void OptimiseAndLower(Design& design, const ir::ScheduleRequest& request, const std::set<std::string>& disabled) {
  // A pass may not buy speed with capacity.
  const uint32_t capacity = std::max(1U, ChipVertices(design.source, request, design.board));
  const auto fits = [&](const ir::Program& changed) {
    return ChipVertices(changed, request, design.board) >= capacity;
  };
  ir::Optimised optimised = ir::Optimise(design.source, {disabled, fits});
  design.dataflow = Lower(optimised.program, request, design.board);
  design.remarks = std::move(optimised.remarks);
  std::ranges::copy(design.dataflow.remarks, std::back_inserter(design.remarks));
}

// Names the engine. Only the pipeline saves a traversal's work, so `auto` takes that if some loop would.
ir::ScheduleRequest WithEngine(ir::ScheduleRequest request, const Design& design) {
  ir::Schedule schedule = ir::Resolve(request, design.source, design.board);
  if (schedule.IsScheduled() && RequestedEngine(request) == ir::EngineKind::kAuto) {
    schedule.engine = ir::EngineKind::kPipeline;
    const ir::Program optimised = ir::Optimise(design.source).program;
    if (PlanTraversals(optimised, schedule, design.board.beat).loops.empty())
      schedule.engine = ir::EngineKind::kScheduled;
  }
  request.tunings.push_back({"engine", static_cast<double>(schedule.engine)});
  return request;
}

// The request, and then for `fast` ever smaller ones that keep whatever the user chose.
std::vector<ir::ScheduleRequest> Candidates(const ir::ScheduleRequest& request, const Design& design) {
  using Steps = std::vector<std::vector<ir::Tuning>>;
  std::vector<ir::ScheduleRequest> candidates{request};
  if (request.preset != ir::Preset::kFast) return candidates;
  const ir::Schedule first = ir::Resolve(request, design.source, design.board);
  const Steps steps =
      first.IsScheduled()
          ? Steps{{{"edge_lanes", 32}},
                  {{"edge_lanes", 16}},
                  {{"vertex_lanes", 2}},
                  {{"edge_lanes", 8}},
                  {{"channels", 2}},
                  {{"channels", 1}},
                  {{"edge_lanes", 4}, {"vertex_lanes", 1}}}
          : Steps{{{"banks", 64}}, {{"edge_lanes", 13}, {"vertex_lanes", 4}}, {{"channels", 2}}, {{"channels", 1}}};
  for (const std::vector<ir::Tuning>& step : steps) {
    ir::ScheduleRequest smaller = candidates.back();
    for (const ir::Tuning& tuning : step) {
      const double current = ir::FindKnob(tuning.name, tuning.origin).Get(first);
      if (tuning.value < current && !ir::IsChosen(request, design.source, tuning.name))
        smaller.tunings.push_back(tuning);
    }
    if (smaller.tunings.size() > candidates.back().tunings.size()) candidates.push_back(std::move(smaller));
  }
  return candidates;
}

// Takes the first candidate that the estimate says fits, or else the last that can be lowered.
void LowerToFit(Design& design, const ir::ScheduleRequest& request, const std::set<std::string>& disabled) {
  std::exception_ptr first_error;
  for (const ir::ScheduleRequest& candidate : Candidates(request, design)) {
    try {
      OptimiseAndLower(design, candidate, disabled);
    } catch (const UserError&) {
      if (!first_error) first_error = std::current_exception();
      continue;
    }
    if (CheckFit(design, EstimateSynthesis(design.dataflow)).fits) return;
  }
  if (design.dataflow.nodes.empty()) std::rethrow_exception(first_error);
  RefuseIfTooLarge(design.dataflow, design.board);
}

}  // namespace

std::vector<std::string> PassNames() {
  std::vector<std::string> names = ir::PassNames();
  names.insert(names.end(), {kFanoutPass, kTraversalPass});
  return names;
}

target::Board CheckOptions(const ir::Program& program, const DesignOptions& options) {
  const std::vector<std::string> names = PassNames();
  for (const std::string& name : options.disabled_passes) {
    if (std::ranges::count(names, name) > 0) continue;
    throw UserError(
        fmt::format("--no-pass {}: there is no such pass; the passes are {}", name, fmt::join(names, ", ")));
  }
  target::Board board = target::LoadBoard(options.board);
  ir::Resolve(options.schedule, program, board);
  return board;
}

Design CompileDesign(const ir::Program& program, const DesignOptions& options) {
  Design design{program, CheckOptions(program, options), options.disabled_passes};
  std::set<std::string> disabled = options.disabled_passes;
  ir::ScheduleRequest request = options.schedule;
  if (disabled.erase(kFanoutPass) != 0) request.tunings.push_back({"fanout_threshold", 0});
  if (disabled.erase(kTraversalPass) != 0) {
    for (const char* knob : ir::kSavingKnobs) request.tunings.push_back({knob, Off});
  }
  LowerToFit(design, WithEngine(request, design), disabled);
  design.board.memory.read_latency_ns = design.dataflow.schedule.memory_latency_ns;
  if (!options.name.empty()) design.dataflow.program.name = options.name;
  design.verilog = GenerateVerilog(design.dataflow);
  return design;
}

}  // namespace edgemill::rtlgen
