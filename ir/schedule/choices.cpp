#include "ir/schedule/choices.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "edgemill/support/error.h"

namespace edgemill::ir {
namespace {

Tuning FromDirective(const Directive& directive) {
  if (directive.aspect >= Directive::Aspect::kInPlace) {
    const size_t saving = static_cast<size_t>(directive.aspect) - static_cast<size_t>(Directive::Aspect::kInPlace);
    return {kSavingKnobs.at(saving), static_cast<double>(directive.value), ToString(directive.where)};
  }
  // By operation: the knobs for its parallelism, width and buffer depth.
  static constexpr std::array<std::array<std::string_view, 3>, 7> kKnobs{{
      {"vertex_lanes", "chip_vertices", "vertex_buffer"},
      {"vertex_lanes", "offset_bits", "offset_buffer"},
      {"edge_lanes", "id_bits", "edge_buffer"},
      {"banks", "", "neighbor_buffer"},
      {"edge_lanes", "", "process_buffer"},
      {"edge_lanes", "sum_bits", ""},
      {"vertex_lanes", "", "update_buffer"},
  }};
  const std::string_view knob =
      kKnobs.at(static_cast<size_t>(directive.operation)).at(static_cast<size_t>(directive.aspect));
  const std::string origin = ToString(directive.where);
  if (knob.empty()) {
    throw UserError(directive.aspect == Directive::Aspect::kWidth
                        ? origin + ": this operation is as wide as its values; change the property's type instead"
                        : origin + ": Reduce never stalls, so it has no buffer; give the depth to Process instead");
  }
  // GetVertex's width is that of a vertex's address on chip.
  const double value = knob == "chip_vertices" ? 1U << std::min(directive.value, 31U) : directive.value;
  return {std::string(knob), value, origin};
}

}  // namespace

std::vector<Tuning> UserChoices(const ScheduleRequest& request, const Program& program) {
  std::vector<Tuning> choices;
  for (const Directive& directive : program.directives) {
    const Tuning tuning = FromDirective(directive);
    const auto earlier = std::ranges::find(choices, tuning.name, &Tuning::name);
    if (earlier != choices.end() && earlier->value != tuning.value) {
      throw UserError(
          fmt::format("{}: this asks for {}={}, but {} asks for {}; these operations share it, so give one value",
                      tuning.origin, tuning.name, tuning.value, earlier->origin, earlier->value));
    }
    choices.push_back(tuning);
  }
  std::ranges::copy(request.tunings, std::back_inserter(choices));
  std::erase_if(choices, [&](const Tuning& choice) { return request.dropped.contains(choice.name); });
  return choices;
}

bool IsChosen(const ScheduleRequest& request, const Program& program, std::string_view knob) {
  return std::ranges::count(UserChoices(request, program), knob, &Tuning::name) != 0;
}

EngineKind RequestedEngine(const ScheduleRequest& request) {
  Schedule schedule{.engine = request.preset == Preset::kFast ? EngineKind::kAuto : EngineKind::kPipeline};
  for (const Tuning& tuning : request.tunings) {
    if (tuning.name == "engine") Apply(tuning, schedule);
  }
  return schedule.engine;
}

ScheduleRequest WithEngine(ScheduleRequest request, EngineKind engine) {
  request.tunings.push_back({"engine", static_cast<double>(engine)});
  return request;
}

bool HasPartFor(EngineKind engine, const Tuning& choice) {
  // The scheduled engine always reorders.
  if (choice.name == "reorder" && choice.value == double{On}) return true;
  return FindKnob(choice.name, choice.origin).AppliesTo(engine);
}

}  // namespace edgemill::ir
