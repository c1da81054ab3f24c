#include "ir/schedule/schedule.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "edgemill/support/error.h"

namespace edgemill::ir {
namespace {

double Nearest(const Knob& knob, double value) {
  const double clamped = std::isnan(value) ? knob.least : std::clamp(value, knob.least, knob.most);
  if (knob.steps == Knob::Steps::kPowersOfTwo) return std::exp2(std::round(std::log2(clamped)));
  return knob.steps == Knob::Steps::kWhole ? std::round(clamped) : clamped;
}

// The values that a knob takes.
std::string Choices(const Knob& knob) {
  static constexpr std::array kSteps{"a number", "a whole number", "a power of two"};
  if (knob.IsMode()) return knob.most == double{On} ? "off or on (0 or 1)" : "off, on or auto (0, 1 or 2)";
  return fmt::format("{} from {} to {}", kSteps.at(static_cast<size_t>(knob.steps)), knob.least, knob.most);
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

double Knob::Get(const Schedule& schedule) const {
  return std::visit([&](auto field) { return static_cast<double>(schedule.*field); }, member);
}

void Knob::Set(Schedule& schedule, double value) const {
  std::visit([&]<typename T>(T Schedule::*field) { schedule.*field = static_cast<T>(value); }, member);
}

std::span<const Knob> Knobs() {
  using enum Knob::Steps;
  static const auto knobs = std::to_array<Knob>({
      {"channels", &Schedule::channels, 1, 32, kPowersOfTwo},
      {"vertex_lanes", &Schedule::vertex_lanes, 1, 16, kPowersOfTwo},
      {"edge_lanes", &Schedule::edge_lanes, 2, 32, kWhole},
      {"banks", &Schedule::banks, 2, 128, kPowersOfTwo},
      {"chip_vertices", &Schedule::chip_vertices, 16, 1 << 24, kWhole},
      {"clock_mhz", &Schedule::clock_mhz, 10, 250, kAny},
      {"memory_latency_ns", &Schedule::memory_latency_ns, 50, 10000, kAny},
      {"reorder", &Schedule::reorder, Off, On},
      {"id_bits", &Schedule::id_bits, 8, 32, kWhole},
      {"offset_bits", &Schedule::offset_bits, 12, 32, kWhole},
      {"sum_bits", &Schedule::sum_bits, 32, 64, kPowersOfTwo},
      {"vertex_buffer", &Schedule::vertex_buffer, 4, 64, kPowersOfTwo},
      {"offset_buffer", &Schedule::offset_buffer, 16, 512, kPowersOfTwo},
      {"edge_buffer", &Schedule::edge_buffer, 16, 512, kPowersOfTwo},
      {"neighbor_buffer", &Schedule::neighbor_buffer, 4, 64, kPowersOfTwo},
      {"process_buffer", &Schedule::process_buffer, 2, 64, kPowersOfTwo},
      {"update_buffer", &Schedule::update_buffer, 4, 512, kPowersOfTwo},
      {"in_place", &Schedule::in_place, Off, Auto},
      {"skip_blocks", &Schedule::skip_blocks, Off, Auto},
      {"push", &Schedule::push, Off, Auto},
      {"skip_settled", &Schedule::skip_settled, Off, Auto},
      {"fanout_threshold", &Schedule::fanout_threshold, 0, 1 << 20, kWhole},
      {"fanout", &Schedule::fanout, 2, 64, kWhole},
      {"fanout_nodes", &Schedule::fanout_nodes, 0, 1024, kWhole},
  });
  return knobs;
}

const Knob& FindKnob(std::string_view name, std::string_view origin) {
  std::vector<std::string_view> names;
  for (const Knob& knob : Knobs()) {
    if (knob.name == name) return knob;
    names.push_back(knob.name);
  }
  throw UserError(fmt::format("{}: there is no setting '{}'; choose from {}", origin, name, fmt::join(names, ", ")));
}

Tuning ParseTuning(const std::string& name, const std::string& text, const std::string& origin) {
  const Knob& knob = FindKnob(name, origin);
  const auto mode = static_cast<double>(std::ranges::find(kModeNames, text) - kModeNames.begin());
  if (knob.IsMode() && mode <= knob.most) return {name, mode, origin};
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (!text.empty() && *end == '\0') return {name, value, origin};
  throw UserError(fmt::format("{}: '{}' is not a {}; {} takes {}", origin, text, knob.IsMode() ? "choice" : "number",
                              name, Choices(knob)));
}

void Apply(const Tuning& tuning, Schedule& schedule) {
  const Knob& knob = FindKnob(tuning.name, tuning.origin);
  const double nearest = Nearest(knob, tuning.value);
  if (nearest != tuning.value) {
    throw UserError(fmt::format("{0}: {1}={2} is impossible: it takes {3}. The nearest is {1}={4}", tuning.origin,
                                knob.name, tuning.value, Choices(knob), nearest));
  }
  knob.Set(schedule, tuning.value);
}

}  // namespace edgemill::ir
