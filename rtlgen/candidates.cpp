#include "rtlgen/candidates.h"

#include <algorithm>

#include "edgemill/support/error.h"
#include "ir/errands.h"
#include "ir/schedule/choices.h"
#include "ir/schedule/geometry.h"
#include "ir/schedule/migrate.h"
#include "ir/schedule/resolve.h"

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

// A chip_vertices that fitted the pipeline's RAMs need not fit the scheduled engine's.
std::vector<EngineChoice> MigratedChoices(const ir::Migration& migration, const ir::Program& program) {
  std::vector<EngineChoice> choices{{migration.request, migration.note}};
  if (!IsChosen(migration.request, program, "chip_vertices")) return choices;
  EngineChoice open = choices.front();
  open.request.dropped.insert("chip_vertices");
  open.reason += std::string(open.reason.empty() ? "" : "; ") + "chip_vertices was dropped, as it does not fit";
  choices.push_back(std::move(open));
  return choices;
}

// Each step is from the preset. Fewer lanes save logic, and fewer channels also save copies of the sources, so both are
// tried, by falling edges a cycle.
std::vector<Step> ScheduledSteps(uint32_t most_channels) {
  std::vector<Step> steps;
  for (uint32_t channels = most_channels; channels > 0; channels = std::bit_floor(channels - 1)) {
    const ir::Tuning fewer{"channels", static_cast<double>(channels)};
    for (const double lanes : {48, 32, 16}) steps.push_back({fewer, {"edge_lanes", lanes}});
    for (const auto& [lanes, vertices] : {std::pair(16.0, 2.0), {8, 2}, {4, 1}})
      steps.push_back({fewer, {"edge_lanes", lanes}, {"vertex_lanes", vertices}});
  }
  std::ranges::stable_sort(steps, std::greater{}, [](const Step& step) { return step[0].value * step[1].value; });
  return steps;
}

std::vector<Step> PipelineSteps(const ir::Program& program) {
  if (ir::WhyOnlyPipeline(program)) return {{{"vertex_lanes", 8}}, {{"vertex_lanes", 4}}};
  const ir::Tuning banks{"banks", 64};
  return {{banks}, {banks, {"edge_lanes", 13}, {"vertex_lanes", 4}}};
}

}  // namespace

std::vector<EngineChoice> EnginesToTry(const ir::ScheduleRequest& request, const ir::Program& program,
                                       const target::Board& board) {
  if (const std::optional<ir::Migration> migration = Migrate(request, program))
    return MigratedChoices(*migration, program);
  if (RequestedEngine(request) != ir::EngineKind::kAuto) return {{request}};
  const ir::ScheduleRequest scheduled = WithEngine(request, ir::EngineKind::kScheduled);
  const ir::ScheduleRequest pipeline = WithEngine(request, ir::EngineKind::kPipeline);
  if (const auto use = ir::WhyOnlyPipeline(program)) return {{pipeline, "the pipeline, as " + *use}};
  if (BeyondPipeline(request, program) || !IfPossible(pipeline, program, board)) return {{scheduled}};
  if (!IfPossible(scheduled, program, board)) return {{pipeline, "the pipeline, as only it takes these settings"}};
  return {{scheduled}, {pipeline, "the pipeline, as the scheduled engine does not fit"}};
}

std::vector<ir::ScheduleRequest> Candidates(const ir::ScheduleRequest& request, const ir::Program& program,
                                            const target::Board& board) {
  std::vector<ir::ScheduleRequest> candidates{request};
  if (request.preset != ir::Preset::kFast && !ir::HasVectors(program)) return candidates;
  std::vector tried{ir::Resolve(request, program, board)};
  for (const Step& step : tried[0].IsScheduled() ? ScheduledSteps(tried[0].channels) : PipelineSteps(program)) {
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

std::vector<ir::ScheduleRequest> LargerCandidates(const ir::ScheduleRequest& request, const ir::Program& program,
                                                  const target::Board& board, const ir::Dataflow& design) {
  const auto is_chosen = [&](const char* knob) { return IsChosen(request, program, knob); };
  if (!board.hbm || request.preset != ir::Preset::kFast || !design.schedule.IsScheduled() ||
      std::ranges::any_of(std::array{"channels", "edge_lanes", "vertex_lanes"}, is_chosen))
    return {};
  struct Size {
    uint32_t engines, edge_lanes, vertex_lanes;
  };
  std::vector<Size> sizes{{8, 48, 6}, {6, 48, 8}, {8, 32, 4}, {6, 48, 4}};
  // By edges a cycle. An engine's weights come one beat a cycle, and a vertex lane keeps up with about eight edge
  // lanes.
  const bool is_weighted = std::ranges::any_of(design.host.edges, &ir::EdgeUse::weighted);
  const uint32_t most_edges = is_weighted ? board.beat.bits / program.weight->type.bits : UINT32_MAX;
  std::ranges::stable_sort(sizes, std::greater{}, [&](Size size) {
    return std::min(size.engines * std::min(size.edge_lanes, most_edges), 8 * size.engines * size.vertex_lanes);
  });
  std::vector<ir::ScheduleRequest> candidates;
  for (const auto [engines, edge_lanes, vertex_lanes] : sizes) {
    if (!design.host.lists.empty() && !ir::CanSweepThinly(edge_lanes, vertex_lanes)) continue;
    ir::ScheduleRequest larger = request;
    larger.tunings.insert(larger.tunings.end(), {{"channels", static_cast<double>(engines)},
                                                 {"edge_lanes", static_cast<double>(edge_lanes)},
                                                 {"vertex_lanes", static_cast<double>(vertex_lanes)}});
    if (IfPossible(larger, program, board)) candidates.push_back(std::move(larger));
  }
  return candidates;
}

}  // namespace edgemill::rtlgen
