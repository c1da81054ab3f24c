#include "rtlgen/design.h"

#include <fmt/format.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "ir/schedule/resolve.h"
#include "ir/size_limits.h"
#include "rtlgen/candidates.h"
#include "rtlgen/estimate.h"
#include "rtlgen/fit.h"
#include "rtlgen/generate.h"
#include "rtlgen/lower.h"
#include "rtlgen/lowering/too_large.h"
#include "rtlgen/netlist/template_library.h"
#include "rtlgen/replace/instances.h"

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

bool SeemsToFit(const Design& design) { return CheckFit(design, EstimateSynthesis(design.dataflow)).fits; }

// Every engine holds a copy of the sources, so more engines hold fewer. Beyond half, that costs more than it gains.
void Enlarge(Design& design, const ir::ScheduleRequest& request, const std::set<std::string>& disabled) {
  for (const ir::ScheduleRequest& candidate : LargerCandidates(request, design.source, design.board, design.dataflow)) {
    Design larger{design.source, design.board};
    try {
      OptimiseAndLower(larger, candidate, disabled);
    } catch (const UserError&) {
      continue;
    }
    if (!SeemsToFit(larger) || 2 * larger.dataflow.schedule.chip_vertices < design.dataflow.schedule.chip_vertices)
      continue;
    design.dataflow = std::move(larger.dataflow);
    design.remarks = std::move(larger.remarks);
    return;
  }
}

// Takes the first candidate that the estimate says fits, or else the last that can be lowered.
void LowerToFit(Design& design, const ir::ScheduleRequest& request, const std::set<std::string>& disabled) {
  std::exception_ptr first_error;
  design.dataflow = {};
  enum class Outcome { kFits, kTooLarge, kRefused };
  const auto lower = [&](const ir::ScheduleRequest& candidate) {
    const auto note = [&](Outcome outcome) {
      if (!first_error) first_error = std::current_exception();
      return outcome;
    };
    try {
      OptimiseAndLower(design, candidate, disabled);
    } catch (const TooLarge&) {
      return note(Outcome::kTooLarge);
    } catch (const UserError&) {
      return note(Outcome::kRefused);
    }
    return SeemsToFit(design) ? Outcome::kFits : Outcome::kTooLarge;
  };
  const std::vector<ir::ScheduleRequest> candidates = Candidates(request, design.source, design.board);
  for (size_t tried = 0; const ir::ScheduleRequest& candidate : candidates) {
    if (lower(candidate) == Outcome::kFits) return Enlarge(design, candidate, disabled);
    // If even the smallest is too large, so are the dozens before it.
    constexpr size_t kTriedBeforeSmallest = 3;
    if (++tried == kTriedBeforeSmallest && lower(candidates.back()) == Outcome::kTooLarge) break;
  }
  if (design.dataflow.nodes.empty()) std::rethrow_exception(first_error);
  RefuseIfTooLarge(design.dataflow, design.board);
}

// If none can be built, the first one's refusal stands.
void LowerForFirstEngine(Design& design, const ir::ScheduleRequest& request, const std::set<std::string>& disabled) {
  std::exception_ptr first_error;
  for (const EngineChoice& choice : EnginesToTry(request, design.source, design.board)) {
    try {
      design.why_this_engine = choice.reason;
      return LowerToFit(design, choice.request, disabled);
    } catch (const UserError&) {
      if (!first_error) first_error = std::current_exception();
    }
  }
  std::rethrow_exception(first_error);
}

void NoteReplacements(Design& design, const std::vector<UserModule>& modules) {
  if (modules.empty()) return;
  for (const UserModule& module : modules) {
    Replacement& replacement = design.replaced.emplace_back(module.replacement);
    replacement.path = OwnPath(design.verilog.top, replacement.path);
  }
  const Instances instances(design);
  const Sources used = instances.With(instances.Top());
  for (const Replacement& replacement : design.replaced) {
    if (used.files.contains(replacement.path)) continue;
    throw UserError(
        fmt::format("--replace {0}: this design, which is {1} on the {2}, has no {0}; `edgemill module` says where "
                    "each one is used",
                    replacement.module, design.source.name,
                    design.dataflow.schedule.IsScheduled() ? "scheduled engine" : "pipeline"));
  }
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
  ir::RequireWithinLimits(program);
  Design design{program, CheckOptions(program, options), options.disabled_passes};
  std::set<std::string> disabled = options.disabled_passes;
  ir::ScheduleRequest request = options.schedule;
  if (disabled.erase(kFanoutPass) != 0) request.tunings.push_back({"fanout_threshold", 0});
  if (disabled.erase(kTraversalPass) != 0) {
    for (const char* knob : ir::kSavingKnobs) request.tunings.push_back({knob, Off});
  }
  LowerForFirstEngine(design, request, disabled);
  design.board.memory.read_latency_ns = design.dataflow.schedule.memory_latency_ns;
  if (!options.name.empty()) design.dataflow.program.name = options.name;
  design.verilog = GenerateVerilog(design.dataflow, options.replacements);
  NoteReplacements(design, options.replacements);
  return design;
}

std::string DescribeReplacements(const Design& design) {
  std::vector<std::string> parts;
  for (const Replacement& replacement : design.replaced)
    parts.push_back(replacement.module + " is " + replacement.file);
  return fmt::to_string(fmt::join(parts, ", and "));
}

}  // namespace edgemill::rtlgen
