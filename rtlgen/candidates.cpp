#include "rtlgen/candidates.h"

#include <algorithm>

#include "edgemill/support/error.h"
#include "ir/passes/optimise.h"
#include "ir/schedule/resolve.h"
#include "rtlgen/lowering/traversal.h"

namespace edgemill::rtlgen {
namespace {

using Step = std::vector<ir::Tuning>;

std::optional<ir::Schedule> IfPossible(const ir::ScheduleRequest& request, const ir::Program& program,
                                       const target::Board& board) {
  try {
    return ir::Resolve(request, program, board);
  } catch (const UserError&) {
    return std::nullopt;
  }
}

ir::ScheduleRequest WithEngine(ir::ScheduleRequest request, ir::EngineKind engine) {
  request.tunings.push_back({"engine", static_cast<double>(engine)});
  return request;
}

// Each step is from the preset. Fewer lanes save logic, and fewer channels also save copies of the sources, so both are
// tried, by falling edges a cycle.
std::vector<Step> ScheduledSteps(uint32_t most_channels) {
  std::vector<Step> steps;
  for (uint32_t channels = most_channels; channels > 0; channels /= 2) {
    const ir::Tuning fewer{"channels", static_cast<double>(channels)};
    for (const double lanes : {48, 32, 16}) steps.push_back({fewer, {"edge_lanes", lanes}});
    for (const auto& [lanes, vertices] : {std::pair(16.0, 2.0), {8, 2}, {4, 1}})
      steps.push_back({fewer, {"edge_lanes", lanes}, {"vertex_lanes", vertices}});
  }
  std::ranges::stable_sort(steps, std::greater{}, [](const Step& step) { return step[0].value * step[1].value; });
  return steps;
}

std::vector<Step> PipelineSteps() {
  const ir::Tuning banks{"banks", 64}, edges{"edge_lanes", 13}, vertices{"vertex_lanes", 4};
  return {{banks},
          {banks, edges, vertices},
          {banks, edges, vertices, {"channels", 2}},
          {banks, edges, vertices, {"channels", 1}}};
}

}  // namespace

std::vector<EngineChoice> EnginesToTry(const ir::ScheduleRequest& request, const ir::Program& program,
                                       const target::Board& board, const std::set<std::string>& disabled_passes) {
  if (RequestedEngine(request) != ir::EngineKind::kAuto) return {{request}};
  const ir::ScheduleRequest scheduled = WithEngine(request, ir::EngineKind::kScheduled);
  const ir::ScheduleRequest pipeline = WithEngine(request, ir::EngineKind::kPipeline);
  const std::optional<ir::Schedule> of_pipeline = IfPossible(pipeline, program, board);
  if (!of_pipeline) return {{scheduled}};
  if (!IfPossible(scheduled, program, board)) return {{pipeline, "the pipeline, as only it takes these settings"}};
  if (PlanTraversals(ir::Optimise(program, {disabled_passes}).program, *of_pipeline, board.beat).loops.empty())
    return {{scheduled}, {pipeline, "the pipeline, as the scheduled engine does not fit"}};
  return {{pipeline, "the pipeline, which saves a traversal's work"},
          {scheduled, "full sweeps, as the pipeline does not fit"}};
}

std::vector<ir::ScheduleRequest> Candidates(const ir::ScheduleRequest& request, const ir::Program& program,
                                            const target::Board& board) {
  std::vector<ir::ScheduleRequest> candidates{request};
  if (request.preset != ir::Preset::kFast) return candidates;
  std::vector tried{ir::Resolve(request, program, board)};
  for (const Step& step : tried[0].IsScheduled() ? ScheduledSteps(tried[0].channels) : PipelineSteps()) {
    ir::ScheduleRequest smaller = request;
    std::ranges::copy_if(step, std::back_inserter(smaller.tunings), [&](const ir::Tuning& tuning) {
      return tuning.value < ir::FindKnob(tuning.name, tuning.origin).Get(tried[0]) &&
             !IsChosen(request, program, tuning.name);
    });
    const std::optional<ir::Schedule> schedule = IfPossible(smaller, program, board);
    if (!schedule || std::ranges::count(tried, *schedule) > 0) continue;
    tried.push_back(*schedule);
    candidates.push_back(std::move(smaller));
  }
  return candidates;
}

}  // namespace edgemill::rtlgen
