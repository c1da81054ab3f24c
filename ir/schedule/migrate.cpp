#include "ir/schedule/migrate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "ir/schedule/choices.h"
#include "ir/schedule/geometry.h"

namespace edgemill::ir {
namespace {

// Checks each choice against its widest range. The lanes are 0 where they are left open.
Schedule AsChosen(const std::vector<Tuning>& choices) {
  Schedule schedule{.engine = EngineKind::kAuto, .vertex_lanes = 0, .edge_lanes = 0};
  for (const Tuning& choice : choices) {
    if (choice.name != "engine") Apply(choice, schedule);
  }
  return schedule;
}

bool SuitsPipeline(const Tuning& choice) {
  return HasPartFor(EngineKind::kPipeline, choice) &&
         FindKnob(choice.name, choice.origin, EngineKind::kPipeline).Nearest(choice.value) == choice.value;
}

// By ratio, over the kinds of lane that were chosen. Of equals, the one with fewer edge lanes.
Schedule WithNearestLanes(const Schedule& asked) {
  const auto apart = [](double lanes, double wanted) {
    return wanted == 0 ? 1 : std::max(lanes / wanted, wanted / lanes);
  };
  const double most_edges = FindKnob("edge_lanes", "").most, most_vertices = FindKnob("vertex_lanes", "").most;
  Schedule nearest = asked;
  double least = HUGE_VAL;
  for (uint32_t edges = 2; edges <= most_edges; ++edges) {
    for (uint32_t vertices = 1; vertices <= most_vertices; ++vertices) {
      const double distance = apart(edges, asked.edge_lanes) * apart(vertices, asked.vertex_lanes);
      if (distance >= least || !ButterflyFor(edges) || edges % (asked.channels * vertices) != 0) continue;
      least = distance;
      nearest.edge_lanes = edges;
      nearest.vertex_lanes = vertices;
    }
  }
  return nearest;
}

std::string AsTyped(const Tuning& choice) {
  const std::span<const std::string_view> words = FindKnob(choice.name, choice.origin).Words();
  return words.empty() ? fmt::format("{}={}", choice.name, choice.value)
                       : fmt::format("{}={}", choice.name, words[static_cast<size_t>(choice.value)]);
}

}  // namespace

std::optional<Tuning> BeyondPipeline(const ScheduleRequest& request, const Program& program) {
  std::vector<Tuning> choices = UserChoices(request, program);
  std::erase_if(choices, [](const Tuning& choice) {
    return choice.name != "channels" && std::ranges::count(kSavingKnobs, choice.name) == 0;
  });
  const Schedule asked = AsChosen(choices), pipeline;
  for (const Tuning& choice : choices) {
    const Knob& knob = FindKnob(choice.name, choice.origin);
    if (choice.value == knob.Get(asked) && choice.value != knob.Get(pipeline)) return choice;
  }
  return std::nullopt;
}

std::optional<Migration> Migrate(const ScheduleRequest& request, const Program& program) {
  const EngineKind engine = RequestedEngine(request);
  const std::optional<Tuning> cause = BeyondPipeline(request, program);
  if (!cause || engine == EngineKind::kScheduled) return std::nullopt;
  const std::vector<Tuning> choices = UserChoices(request, program);
  if (engine == EngineKind::kAuto && !std::ranges::all_of(choices, SuitsPipeline)) return std::nullopt;

  Migration migration{WithEngine(request, EngineKind::kScheduled)};
  std::string changes;
  const Schedule asked = AsChosen(choices), nearest = WithNearestLanes(asked);
  for (const char* name : {"vertex_lanes", "edge_lanes"}) {
    const Knob& knob = FindKnob(name, "");
    if (knob.Get(asked) == 0 || knob.Get(asked) == knob.Get(nearest)) continue;
    migration.request.tunings.push_back({name, knob.Get(nearest)});
    changes += fmt::format("; {}={} became {}", name, knob.Get(asked), knob.Get(nearest));
  }
  std::set<std::string>& dropped = migration.request.dropped;
  for (const Tuning& choice : choices) {
    if (!HasPartFor(EngineKind::kScheduled, choice)) dropped.insert(choice.name);
  }
  if (!dropped.empty()) changes += fmt::format("; dropped {}", fmt::join(dropped, ", "));
  if (engine == EngineKind::kPipeline || !changes.empty())
    migration.note = fmt::format("the scheduled engine, as only it has {}{}", AsTyped(*cause), changes);
  return migration;
}

}  // namespace edgemill::ir
