#include "ir/schedule/resolve.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "edgemill/support/error.h"

namespace edgemill::ir {
namespace {

Schedule FromPreset(Preset preset, const target::Board& board) {
  Schedule schedule{.preset = preset, .memory_latency_ns = board.memory.read_latency_ns};
  if (preset == Preset::kNarrow) {
    schedule.vertex_lanes = 1;
    schedule.edge_lanes = 2;
    schedule.clock_mhz = 150;
  }
  if (preset == Preset::kFast) {
    schedule.channels = std::bit_floor(std::min<uint32_t>(4, static_cast<uint32_t>(board.channels.size())));
    schedule.vertex_lanes = board.beat.Words() / 2;
    schedule.id_bits = 19;
    schedule.edge_lanes = board.beat.bits / schedule.id_bits;
    schedule.reorder = On;
    schedule.offset_buffer = schedule.update_buffer = 128;
    schedule.in_place = schedule.skip_blocks = schedule.push = schedule.skip_settled = Auto;
  }
  return schedule;
}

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

void ApplyDirectives(const Program& program, Schedule& schedule) {
  std::map<std::string, Tuning> applied;
  for (const Directive& directive : program.directives) {
    const Tuning tuning = FromDirective(directive);
    const Tuning& earlier = applied.try_emplace(tuning.name, tuning).first->second;
    if (earlier.value != tuning.value) {
      throw UserError(
          fmt::format("{}: this asks for {}={}, but {} asks for {}; these operations share it, so give one value",
                      tuning.origin, tuning.name, tuning.value, earlier.origin, earlier.value));
    }
    Apply(tuning, schedule);
  }
}

void Require(bool possible, std::string_view knob, uint32_t value, const std::string& reason, uint32_t nearest) {
  if (possible) return;
  throw UserError(fmt::format("{}={} is impossible: {}. The nearest is {}={}", knob, value, reason, knob, nearest));
}

void CheckConsistent(const Schedule& schedule, const target::Board& board) {
  const auto channels = static_cast<uint32_t>(board.channels.size());
  Require(schedule.channels <= channels, "channels", schedule.channels,
          fmt::format("the board {} has {}", board.name, channels), std::bit_floor(channels));
  const auto words = static_cast<uint32_t>(board.beat.Words());
  Require(schedule.vertex_lanes <= words, "vertex_lanes", schedule.vertex_lanes,
          fmt::format("a beat of {} holds the offsets of {} vertices", board.name, words), words);
  const auto most_lanes = static_cast<uint32_t>(FindKnob("banks", "").most) / schedule.channels;
  Require(schedule.vertex_lanes <= most_lanes, "vertex_lanes", schedule.vertex_lanes,
          fmt::format("each lane of each of the {} channels needs a bank", schedule.channels), most_lanes);
  Require(schedule.banks >= schedule.SlotsInRow(), "banks", schedule.banks,
          fmt::format("each of the {} vertex lanes writes to banks of its own", schedule.SlotsInRow()),
          schedule.SlotsInRow());
  if (schedule.chip_vertices == 0) return;
  Require(schedule.chip_vertices >= 2 * schedule.banks, "chip_vertices", schedule.chip_vertices,
          fmt::format("each of the {} banks holds two vertices or more", schedule.banks), 2 * schedule.banks);
  Require(schedule.chip_vertices >= words * schedule.channels, "chip_vertices", schedule.chip_vertices,
          fmt::format("a partition holds a beat of {} vertices or more on each channel", words),
          words * schedule.channels);
  Require(schedule.SlotBits() <= static_cast<int>(schedule.id_bits), "id_bits", schedule.id_bits,
          fmt::format("ids must tell {} vertices apart", schedule.chip_vertices), schedule.SlotBits());
}

}  // namespace

Schedule Resolve(const ScheduleRequest& request, const Program& program, const target::Board& board) {
  Schedule schedule = FromPreset(request.preset, board);
  ApplyDirectives(program, schedule);
  for (const Tuning& tuning : request.tunings) Apply(tuning, schedule);
  // With four banks a lane, about nine requests in ten find their bank free.
  if (schedule.banks == 0) schedule.banks = std::max(4 * std::bit_ceil(schedule.edge_lanes), schedule.SlotsInRow());
  CheckConsistent(schedule, board);
  return schedule;
}

bool IsChosen(const ScheduleRequest& request, const Program& program, std::string_view knob) {
  return std::ranges::count(request.tunings, knob, &Tuning::name) != 0 ||
         std::ranges::any_of(program.directives, [&](const Directive& d) { return FromDirective(d).name == knob; });
}

}  // namespace edgemill::ir
