#include "rtlgen/fit.h"

#include <fmt/core.h>

#include <algorithm>

#include "rtlgen/estimate.h"
#include "rtlgen/lowering/too_large.h"
#include "rtlgen/netlist/die_crossings.h"
#include "rtlgen/netlist/instance_dies.h"
#include "rtlgen/netlist/top_module.h"

namespace edgemill::rtlgen {
namespace {

struct ResourceKind {
  double target::Resources::*amount;
  std::string_view name;
  double margin;  // How far above the truth the estimate may lie.
  std::string_view remedy, scheduled_remedy;
};

constexpr std::string_view kFewerBanks = "use fewer edge_lanes, vertex_lanes or banks";
constexpr std::string_view kFewerLanes = "use fewer edge_lanes, vertex_lanes or channels";
constexpr std::string_view kSmallerTiles = "lower chip_vertices or tile_vertices, or use fewer edge_lanes";
constexpr auto kKinds = std::to_array<ResourceKind>({
    {&target::Resources::lut, "LUTs", 1.25, kFewerBanks, kFewerLanes},
    {&target::Resources::ff, "flip-flops", 1.25, kFewerBanks, kFewerLanes},
    {&target::Resources::bram36, "block RAMs", 1, "lower chip_vertices, or make the buffers shallower", kSmallerTiles},
    {&target::Resources::uram, "UltraRAMs", 1, "lower chip_vertices, or use fewer banks", kSmallerTiles},
    {&target::Resources::dsp, "DSPs", 1.25, "use fewer edge_lanes or vertex_lanes", kFewerLanes},
});

std::vector<DieUse> UseOfDies(const ir::Dataflow& design, const target::Board& board,
                              const SynthesisReport& synthesis) {
  std::vector<DieUse> dies;
  for (uint32_t die = 0; die < board.dies.size(); ++die)
    dies.push_back({{}, board.Budget(die, design.schedule.AllMasters())});
  for (const InstanceReport& instance : synthesis.instances)
    dies[DieOf(design, instance.name)].used += instance.resources;
  return dies;
}

constexpr double kShareOfWires = 0.8;

std::vector<BorderUse> UseOfBorders(const ir::Dataflow& design, const target::Board& board) {
  std::vector<BorderUse> borders;
  for (const uint32_t wires : WiresAtBorders(TopModule(design), board.dies.size()))
    borders.push_back({wires, kShareOfWires * board.border_wires});
  return borders;
}

}  // namespace

std::string_view Name(Timing timing) {
  static constexpr std::array kNames{"unchecked", "met", "failed"};
  return kNames.at(static_cast<size_t>(timing));
}

Fit CheckFit(const Design& design, const SynthesisReport& synthesis) {
  Fit fit{UseOfDies(design.dataflow, design.board, synthesis), UseOfBorders(design.dataflow, design.board)};
  fit.fits = std::ranges::all_of(fit.dies, &DieUse::Fits) &&
             std::ranges::all_of(fit.borders, [](const BorderUse& border) { return border.Fits(); });
  const ir::Schedule& schedule = design.dataflow.schedule;
  fit.meets_clock = synthesis.delay_ns <= 1000 / schedule.clock_mhz;
  fit.meets_port_clock = synthesis.port_delay_ns <= 1000 / schedule.PortMhz();
  return fit;
}

std::string WhyNoRate(const ir::Schedule& schedule, Timing timing) {
  if (timing == Timing::kFailed) {
    return fmt::format(
        "no rate is quoted: `edgemill synth` has found that this design misses {} MHz{} or does not fit; "
        "lower clock_mhz, or use fewer lanes",
        schedule.clock_mhz,
        schedule.HasPortClock() ? fmt::format(", or {} at its ports,", schedule.port_clock_mhz) : "");
  }
  if (timing == Timing::kMet || schedule.clock_mhz <= ir::kModuleClockMhz) return "";
  return fmt::format(
      "no rate is quoted: the modules are cut for {} MHz, so {} MHz must first be passed by `edgemill "
      "synth`, with the same program and hardware options",
      ir::kModuleClockMhz, schedule.clock_mhz);
}

void RefuseIfTooLarge(const ir::Dataflow& design, const target::Board& board) {
  const SynthesisReport estimate = EstimateSynthesis(design);
  const std::vector<DieUse> dies = UseOfDies(design, board, estimate);
  for (uint32_t die = 0; die < dies.size(); ++die) {
    for (const ResourceKind& kind : kKinds) {
      const double used = dies[die].used.*kind.amount;
      const double budget = dies[die].budget.*kind.amount;
      if (used <= kind.margin * budget) continue;
      const auto share = [&](const InstanceReport& instance) {
        return DieOf(design, instance.name) == die ? instance.resources.*kind.amount : 0;
      };
      const InstanceReport& largest = *std::ranges::max_element(estimate.instances, {}, share);
      throw TooLarge(fmt::format(
          "this schedule of {} cannot fit {}: die {} would need about {:.0f} {}, {:.0f} of them for {}, and has room "
          "for {:.0f}; {}",
          design.program.name, board.name, die, used, kind.name, share(largest),
          largest.name.empty() ? "wiring" : largest.name, budget,
          design.schedule.IsScheduled() ? kind.scheduled_remedy : kind.remedy));
    }
  }
  for (uint32_t die = 0; const BorderUse& border : UseOfBorders(design, board)) {
    if (!border.Fits(1 / kShareOfWires)) {
      throw TooLarge(fmt::format(
          "this schedule of {} cannot fit {}: it would need {} wires between dies {} and {}, which have {}; use fewer "
          "channels or masters",
          design.program.name, board.name, border.wires, die, die + 1, board.border_wires));
    }
    ++die;
  }
}

}  // namespace edgemill::rtlgen
