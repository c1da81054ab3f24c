#include "ir/schedule/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "edgemill/support/error.h"

namespace edgemill::ir {
namespace {

// The values that a knob takes.
std::string Choices(const Knob& knob) {
  static constexpr std::array kSteps{"a number", "a whole number", "a power of two"};
  if (knob.name == "engine") return "pipeline, scheduled or auto (0, 1 or 2)";
  if (!knob.Words().empty()) return knob.most == double{On} ? "off or on (0 or 1)" : "off, on or auto (0, 1 or 2)";
  return fmt::format("{} from {} to {}", kSteps.at(static_cast<size_t>(knob.steps)), knob.least, knob.most);
}

std::vector<Knob> ListKnobs(bool of_pipeline) {
  using enum Knob::Steps;
  using enum EngineKind;
  return {
      {"engine", &Schedule::engine, 0, 2},
      {"channels", &Schedule::channels, 1, 32, kWhole},
      {"masters", &Schedule::masters, 1, kMostMasters, kWhole, kScheduled},
      {"vertex_lanes", &Schedule::vertex_lanes, 1, 16, of_pipeline ? kPowersOfTwo : kWhole},
      {"edge_lanes", &Schedule::edge_lanes, 2, of_pipeline ? 32.0 : 64.0, kWhole},
      {"banks", &Schedule::banks, 2, 128, kPowersOfTwo, kPipeline},
      {"chip_vertices", &Schedule::chip_vertices, 16, 1 << 24, kWhole},
      {"tile_vertices", &Schedule::tile_vertices, 16, 1 << 24, kWhole, kScheduled},
      {"clock_mhz", &Schedule::clock_mhz, 10, 250, kAny},
      {"port_clock_mhz", &Schedule::port_clock_mhz, kModuleClockMhz, 300, kAny},
      {"memory_latency_ns", &Schedule::memory_latency_ns, 50, 10000, kAny},
      {"reorder", &Schedule::reorder, Off, On, kWhole, kPipeline},
      {"id_bits", &Schedule::id_bits, 8, 32, kWhole, kPipeline},
      {"offset_bits", &Schedule::offset_bits, 12, of_pipeline ? 32.0 : 64.0, kWhole, kPipeline},
      {"sum_bits", &Schedule::sum_bits, 32, 64, of_pipeline ? kPowersOfTwo : kWhole},
      {"vertex_buffer", &Schedule::vertex_buffer, 4, 64, kPowersOfTwo, kPipeline},
      {"offset_buffer", &Schedule::offset_buffer, 16, 512, kPowersOfTwo, kPipeline},
      {"edge_buffer", &Schedule::edge_buffer, 16, 512, kPowersOfTwo, kPipeline},
      {"neighbor_buffer", &Schedule::neighbor_buffer, 4, 64, kPowersOfTwo, kPipeline},
      {"process_buffer", &Schedule::process_buffer, 2, 64, kPowersOfTwo, kPipeline},
      {"update_buffer", &Schedule::update_buffer, 4, 512, kPowersOfTwo, kPipeline},
      {"in_place", &Schedule::in_place, Off, Auto},
      {"skip_blocks", &Schedule::skip_blocks, Off, Auto},
      {"push", &Schedule::push, Off, Auto},
      {"skip_settled", &Schedule::skip_settled, Off, Auto},
      {"fanout_threshold", &Schedule::fanout_threshold, 0, 1 << 20, kWhole},
      {"fanout", &Schedule::fanout, 2, 64, kWhole},
      {"fanout_nodes", &Schedule::fanout_nodes, 0, 1024, kWhole},
  };
}

}  // namespace

std::string_view Name(Preset preset) { return kPresetNames.at(static_cast<size_t>(preset)); }

Preset ParsePreset(std::string_view name) {
  const auto* found = std::ranges::find(kPresetNames, name);
  if (found == kPresetNames.end()) {
    throw UserError(fmt::format("there is no preset '{}'; choose from {}", name, fmt::join(kPresetNames, ", ")));
  }
  return static_cast<Preset>(found - kPresetNames.begin());
}

std::span<const std::string_view> Knob::Words() const {
  if (std::holds_alternative<EngineKind Schedule::*>(member)) return kEngineNames;
  return std::span(kModeNames)
      .first(std::holds_alternative<Mode Schedule::*>(member) ? static_cast<size_t>(most) + 1 : 0);
}

double Knob::Nearest(double value) const {
  const double clamped = std::isnan(value) ? least : std::clamp(value, least, most);
  if (steps == Steps::kPowersOfTwo) return std::exp2(std::round(std::log2(clamped)));
  return steps == Steps::kWhole ? std::round(clamped) : clamped;
}

double Knob::Get(const Schedule& schedule) const {
  return std::visit([&](auto field) { return static_cast<double>(schedule.*field); }, member);
}

void Knob::Set(Schedule& schedule, double value) const {
  std::visit([&]<typename T>(T Schedule::*field) { schedule.*field = static_cast<T>(value); }, member);
}

std::span<const Knob> Knobs(EngineKind engine) {
  static const std::vector<Knob> of_pipeline = ListKnobs(true), widest = ListKnobs(false);
  return engine == EngineKind::kPipeline ? of_pipeline : widest;
}

const Knob& FindKnob(std::string_view name, std::string_view origin, EngineKind engine) {
  std::vector<std::string_view> names;
  for (const Knob& knob : Knobs(engine)) {
    if (knob.name == name) return knob;
    names.push_back(knob.name);
  }
  throw UserError(fmt::format("{}: there is no setting '{}'; choose from {}", origin, name, fmt::join(names, ", ")));
}

Tuning ParseTuning(const std::string& name, const std::string& text, const std::string& origin) {
  const Knob& knob = FindKnob(name, origin);
  const std::span<const std::string_view> words = knob.Words();
  if (const auto word = std::ranges::find(words, text); word != words.end())
    return {name, static_cast<double>(word - words.begin()), origin};
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (!text.empty() && *end == '\0') return {name, value, origin};
  throw UserError(fmt::format("{}: '{}' is not a {}; {} takes {}", origin, text, words.empty() ? "number" : "choice",
                              name, Choices(knob)));
}

void Apply(const Tuning& tuning, Schedule& schedule) {
  const Knob& knob = FindKnob(tuning.name, tuning.origin, schedule.engine);
  const double nearest = knob.Nearest(tuning.value);
  if (nearest != tuning.value) {
    throw UserError(fmt::format("{0}: {1}={2} is impossible: it takes {3}. The nearest is {1}={4}", tuning.origin,
                                knob.name, tuning.value, Choices(knob), nearest));
  }
  knob.Set(schedule, tuning.value);
}

// A file of the first version names neither the engine, which follows from the other knobs, nor the ports' clock.
// One of the second has no masters.
bool ScheduleRequest::MakesEveryChoice() const {
  return std::ranges::any_of(std::array{EngineKind::kPipeline, EngineKind::kScheduled}, [&](EngineKind engine) {
    return std::ranges::all_of(Knobs(), [&](const Knob& knob) {
      return !knob.AppliesTo(engine) || knob.name == "engine" || knob.name == "port_clock_mhz" ||
             knob.name == "masters" || std::ranges::count(tunings, knob.name, &Tuning::name) != 0;
    });
  });
}

}  // namespace edgemill::ir
