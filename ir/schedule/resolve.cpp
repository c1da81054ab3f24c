#include "ir/schedule/resolve.h"

#include <fmt/core.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "ir/errands.h"
#include "ir/schedule/choices.h"
#include "ir/schedule/geometry.h"
#include "ir/schedule/migrate.h"

namespace edgemill::ir {
namespace {

Schedule FromPreset(Preset preset, EngineKind engine, const target::Board& board) {
  Schedule schedule{.preset = preset, .engine = engine, .memory_latency_ns = board.memory.read_latency_ns};
  if (schedule.IsScheduled() || preset == Preset::kFast) schedule.reorder = On;
  if (preset == Preset::kNarrow) {
    schedule.vertex_lanes = 1;
    schedule.edge_lanes = 2;
    schedule.clock_mhz = 150;
  }
  if (preset != Preset::kFast) return schedule;
  if (schedule.IsScheduled()) {
    schedule.channels = std::bit_floor(std::min<uint32_t>(4, static_cast<uint32_t>(board.channels.size())));
    schedule.in_place = schedule.skip_blocks = schedule.push = schedule.skip_settled = Auto;
    // A line of the narrowest words is what the port brings in a cycle of the engine. A pseudo-channel is no faster
    // than a port on the engine's clock, so there the engine takes several.
    if (!board.hbm) schedule.port_clock_mhz = 300;
    schedule.edge_lanes = 3 * board.beat.Words();
    schedule.vertex_lanes = 6;
    schedule.sum_bits = 36;
  } else {
    schedule.vertex_lanes = board.beat.Words() / 2;
    schedule.id_bits = 19;
    schedule.edge_lanes = board.beat.bits / schedule.id_bits;
    schedule.offset_buffer = schedule.update_buffer = 128;
  }
  return schedule;
}

// Errands and edges' records take both vertices and edges as plain arrays, in the graph's own order.
void PlanForPlainArrays(Schedule& schedule, const Program& program, const target::Board& board) {
  if (schedule.preset == Preset::kNarrow) return;
  const Schedule plain;
  schedule.reorder = Off;
  schedule.id_bits = plain.id_bits;
  if (schedule.preset == Preset::kFast) schedule.edge_lanes = board.beat.Words();
  // A vector's elements pass through the vertex lanes, which should take a beat in a cycle.
  if (HasVectors(program)) schedule.vertex_lanes = std::min(board.beat.Words(), 16);
}

void Require(bool possible, std::string_view knob, uint32_t value, const std::string& reason, uint32_t nearest) {
  if (possible) return;
  throw UserError(fmt::format("{}={} is impossible: {}. The nearest is {}={}", knob, value, reason, knob, nearest));
}

void CheckPipeline(const Schedule& schedule, const target::Board& board) {
  const auto words = static_cast<uint32_t>(board.beat.Words());
  Require(schedule.vertex_lanes <= words, "vertex_lanes", schedule.vertex_lanes,
          fmt::format("a beat of {} holds the offsets of {} vertices", board.name, words), words);
  Require(schedule.banks >= schedule.vertex_lanes, "banks", schedule.banks,
          fmt::format("each of the {} vertex lanes writes to banks of its own", schedule.vertex_lanes),
          schedule.vertex_lanes);
  if (schedule.chip_vertices == 0) return;
  Require(schedule.chip_vertices >= 2 * schedule.banks, "chip_vertices", schedule.chip_vertices,
          fmt::format("each of the {} banks holds two vertices or more", schedule.banks), 2 * schedule.banks);
  Require(schedule.chip_vertices >= words, "chip_vertices", schedule.chip_vertices,
          fmt::format("a partition holds a beat of {} vertices or more", words), words);
  Require(schedule.SlotBits() <= static_cast<int>(schedule.id_bits), "id_bits", schedule.id_bits,
          fmt::format("ids must tell {} vertices apart", schedule.chip_vertices), schedule.SlotBits());
}

void CheckPlainArrays(const Schedule& schedule, const std::string& use) {
  Require(schedule.reorder == Off, "reorder", On, use + ", which needs the graph in its own order", Off);
  Require(schedule.id_bits == 32, "id_bits", schedule.id_bits, use + ", which needs ids of a whole word", 32);
  Require(std::has_single_bit(schedule.edge_lanes), "edge_lanes", schedule.edge_lanes,
          use + ", which needs a power of two", std::bit_floor(schedule.edge_lanes));
}

// The user's lanes, and for those left open the most that serve, up to the preset's if any do. False if none do.
bool FitLanes(Schedule& schedule, bool keeps_edge_lanes, bool keeps_vertex_lanes) {
  const auto most = static_cast<uint32_t>(FindKnob("edge_lanes", "").most);
  for (uint32_t tried = 0; tried < (keeps_edge_lanes ? 1 : most - 1); ++tried) {
    const uint32_t lanes = tried + 2 <= schedule.edge_lanes ? schedule.edge_lanes - tried : tried + 2;
    for (uint32_t vertices = schedule.vertex_lanes; vertices >= (keeps_vertex_lanes ? schedule.vertex_lanes : 1);
         --vertices) {
      if (!ButterflyFor(lanes) || lanes % (schedule.channels * vertices) != 0) continue;
      schedule.edge_lanes = lanes;
      schedule.vertex_lanes = vertices;
      return true;
    }
  }
  return false;
}

void CheckScheduled(Schedule& schedule, bool keeps_edge_lanes, bool keeps_vertex_lanes) {
  if (!FitLanes(schedule, keeps_edge_lanes, keeps_vertex_lanes)) {
    Schedule nearest = schedule;
    const bool by_edge_lanes = FitLanes(nearest, false, keeps_vertex_lanes);
    while (!by_edge_lanes && !FitLanes(nearest, false, false)) --nearest.channels;
    Require(nearest.channels == schedule.channels, "channels", schedule.channels,
            "it must divide the edge lanes, which are a product of three numbers up to 4", nearest.channels);
    Require(
        false, by_edge_lanes ? "edge_lanes" : "vertex_lanes",
        by_edge_lanes ? schedule.edge_lanes : schedule.vertex_lanes,
        "the scheduled engine's edge lanes must be a multiple of channels times vertex_lanes, and a product of three "
        "numbers up to 4",
        by_edge_lanes ? nearest.edge_lanes : nearest.vertex_lanes);
  }
  const uint32_t sum_bits = schedule.sum_bits < 34 ? 32 : schedule.sum_bits < 50 ? 36 : 64;
  Require(schedule.sum_bits == sum_bits, "sum_bits", schedule.sum_bits, "sums have 32, 36 or 64 bits", sum_bits);
}

// Enough for a line of the widest words in every cycle, and one more if that leaves none to the vertices.
uint32_t SuitedMasters(const Schedule& schedule, const target::Board& board) {
  const uint32_t for_lines = CeilDivide<uint32_t>(schedule.edge_lanes, board.beat.Words());
  return std::min(for_lines < 3 ? for_lines + 1 : for_lines, kMostMasters);
}

// The first of the user's choices that the engine has no part for.
std::optional<Tuning> ForeignChoice(const ScheduleRequest& request, const Program& program, EngineKind engine) {
  const std::vector<Tuning> choices = UserChoices(request, program);
  const auto foreign = std::ranges::find_if(choices, [&](const Tuning& choice) { return !HasPartFor(engine, choice); });
  return foreign == choices.end() ? std::nullopt : std::optional(*foreign);
}

Schedule ResolveFor(EngineKind engine, const ScheduleRequest& request, const Program& program,
                    const target::Board& board) {
  Schedule schedule = FromPreset(request.preset, engine, board);
  const std::optional<std::string> special = WhyOnlyPipeline(program);
  if (special && schedule.IsScheduled()) {
    throw UserError(*special +
                    ", for which the scheduled engine has no hardware; leave out engine, channels and the other "
                    "settings that ask for it");
  }
  if (special) PlanForPlainArrays(schedule, program, board);
  if (const std::optional<Tuning> foreign = ForeignChoice(request, program, engine)) {
    throw UserError(
        fmt::format("{}: {}={} needs engine={}, and this design has the other; leave it out, or change the engine",
                    foreign->origin, foreign->name, foreign->value, schedule.IsScheduled() ? "pipeline" : "scheduled"));
  }
  for (const Tuning& tuning : UserChoices(request, program)) {
    if (tuning.name != "engine") Apply(tuning, schedule);
  }
  const auto channels = static_cast<uint32_t>(board.channels.size());
  Require(schedule.channels <= channels, "channels", schedule.channels,
          fmt::format("the board {} has {}", board.name, channels), channels);
  Require(schedule.AllMasters() <= channels, "masters", schedule.masters,
          fmt::format("each master of the {} engines needs a channel, and the board {} has {}", schedule.channels,
                      board.name, channels),
          channels / schedule.channels);
  if (schedule.port_clock_mhz > kModuleClockMhz && !schedule.HasPortClock()) {
    throw UserError(
        fmt::format("port_clock_mhz={} is impossible: a clock of the ports' own must be faster than clock_mhz={}. Give "
                    "{} for one clock",
                    schedule.port_clock_mhz, schedule.clock_mhz, kModuleClockMhz));
  }
  if (schedule.IsScheduled()) {
    CheckScheduled(schedule, IsChosen(request, program, "edge_lanes"), IsChosen(request, program, "vertex_lanes"));
    if (board.hbm && request.preset == Preset::kFast && !IsChosen(request, program, "masters"))
      schedule.masters = std::min(SuitedMasters(schedule, board), channels / schedule.channels);
    return schedule;
  }
  // With four banks a lane, about nine requests in ten find their bank free.
  if (schedule.banks == 0) schedule.banks = std::max(4 * std::bit_ceil(schedule.edge_lanes), schedule.vertex_lanes);
  CheckPipeline(schedule, board);
  if (special) CheckPlainArrays(schedule, *special);
  return schedule;
}

}  // namespace

Schedule Resolve(const ScheduleRequest& request, const Program& program, const target::Board& board) {
  using enum EngineKind;
  if (const std::optional<Migration> migration = Migrate(request, program))
    return ResolveFor(kScheduled, migration->request, program, board);
  const EngineKind engine = BeyondPipeline(request, program) ? kScheduled : RequestedEngine(request);
  if (engine != kAuto) return ResolveFor(engine, request, program, board);
  if (ForeignChoice(request, program, kScheduled) || WhyOnlyPipeline(program))
    return ResolveFor(kPipeline, request, program, board);
  try {
    return ResolveFor(kScheduled, request, program, board);
  } catch (const UserError& refusal) {
    try {
      return ResolveFor(kPipeline, request, program, board);
    } catch (const UserError&) {
      throw refusal;
    }
  }
}

}  // namespace edgemill::ir
