#include "rtlgen/scheduled/floorplan.h"

#include <fmt/core.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "rtlgen/lowering/too_large.h"
#include "rtlgen/netlist/master_crossing.h"
#include "rtlgen/scheduled/engine.h"

namespace edgemill::rtlgen {
namespace {

struct Sizes {
  uint32_t chip_vertices;
  uint32_t tile_vertices;
};

struct Parts {
  Resources engine;  // But for its accumulators.
  Resources accumulators;
  Resources controller;
  // For each of an engine's masters whose pins lie on another die: what that adds to the engine's die, and to theirs.
  std::vector<Resources> near_buffers, far_buffers;

  void LeaveOutLogic() {
    for (Resources* part : {&engine, &accumulators, &controller}) *part = {.bram36 = part->bram36, .uram = part->uram};
    near_buffers = far_buffers = std::vector<Resources>(far_buffers.size());
  }
};

// The largest first. The widest words reach 8,192 rows, and no RAM is shallower than 512.
std::vector<Sizes> SizesToTry(const ir::Schedule& schedule) {
  const auto options = [](uint32_t asked, uint32_t row) {
    return asked != 0 ? std::vector{asked} : std::vector{8192 * row, 4096 * row, 2048 * row, 1024 * row, 512 * row};
  };
  std::vector<Sizes> sizes;
  for (const uint32_t chip : options(schedule.chip_vertices, schedule.edge_lanes)) {
    for (const uint32_t tile : options(schedule.tile_vertices, schedule.edge_lanes * schedule.channels))
      sizes.push_back({chip, tile});
  }
  std::ranges::stable_sort(sizes, std::greater{}, [](Sizes s) { return uint64_t{s.chip_vertices} * s.tile_vertices; });
  return sizes;
}

// Each RAM in the kind that suits it, and then with some in the other kind.
std::vector<ir::RamPlan> RamsToTry(const ScheduledShape& w) {
  const target::RamKind values = SuitedKind(target::RamShape{2 * w.value_bits, w.geometry.source_rows});
  const target::RamKind states = SuitedKind(target::RamShape{w.states.Width(), w.geometry.StepsOnChip()});
  const target::RamKind sums = SuitedKind(target::RamShape{w.term_bits, w.geometry.tile_rows});
  std::vector<ir::RamPlan> plans;
  for (const target::RamKind for_values : {values, Other(values)}) {
    for (const target::RamKind for_sums : {sums, Other(sums)}) {
      for (const target::RamKind for_states : {states, Other(states)})
        plans.push_back({for_values, for_states, for_sums});
    }
  }
  return plans;
}

// Builds one engine, to take its parts' costs, and removes it.
Parts Weigh(ir::Dataflow& design, const FrontierShape& shape) {
  // For the control port and the counters, and for each engine's trees and registers.
  constexpr Resources kBesideController{8000, 12000}, kBesideEngine{500, 6000};
  const ScheduledEngine engine{{design, shape, 0, 0}, 0};
  Parts parts{kBesideEngine, engine.accumulators.cost};
  for (const ir::DataflowNode& node : design.nodes) parts.engine += node.cost;
  parts.engine += -1 * parts.accumulators;
  parts.controller = kBesideController + Assembly{engine.site.Shared()}.controller.cost;
  for (uint32_t master = 0; master < design.schedule.masters; ++master) {
    std::vector<AxiSignal> signals = AxiRead(design.target.beat);
    if (std::ranges::count(engine.column_writer.masters, master) > 0)
      std::ranges::copy(AxiWrite(design.target.beat), std::back_inserter(signals));
    parts.near_buffers.push_back(LandingCost(signals, /*at_pins=*/false));
    parts.far_buffers.push_back(LandingCost(signals, /*at_pins=*/true));
  }
  design.nodes.clear();
  return parts;
}

// Finds the places that fit, with the engines nearest their channels and the fewest accumulators lent. Engines are
// alike, so it takes them in the order of their channels' dies, and never goes back to an earlier place.
class Placer {
 public:
  Placer(const Parts& parts, uint32_t engines, const target::Board& board)
      : parts_(parts),
        board_(board),
        masters_(static_cast<uint32_t>(parts.far_buffers.size())),
        used_(board.dies.size()) {
    for (uint32_t die = 0; die < used_.size(); ++die) {
      budgets_.push_back(board.Budget(die, engines * masters_));
      for (const uint32_t lent_to : {die, die - 1, die + 1}) {
        if (lent_to < used_.size()) options_.push_back({die, lent_to});
      }
    }
    for (uint32_t engine = 0; engine < engines; ++engine) order_.push_back(engine);
    std::ranges::stable_sort(order_, {}, [&](uint32_t engine) { return MemoryDie(engine); });
    places_.engines.resize(engines);
  }

  std::optional<EnginePlaces> Best() && {
    Place(0, 0, 0);
    return best_;
  }

 private:
  static uint32_t Apart(uint32_t a, uint32_t b) { return std::max(a, b) - std::min(a, b); }
  uint32_t MemoryDie(uint32_t engine, uint32_t master = 0) const {
    return board_.DieOfMaster(engine * masters_ + master);
  }
  bool Fits(uint32_t die, const Resources& more = {}) const { return FitsIn(used_[die] + more, budgets_[die]); }

  bool Add(uint32_t engine, EnginePlace place) {
    used_[place.die] += parts_.engine;
    used_[place.accumulators_die] += parts_.accumulators;
    bool fits = true;
    for (uint32_t master = 0; master < masters_; ++master) {
      const uint32_t pins = MemoryDie(engine, master);
      if (pins == place.die) continue;
      used_[place.die] += parts_.near_buffers[master];
      used_[pins] += parts_.far_buffers[master];
      fits = fits && Fits(pins);
    }
    return fits && Fits(place.die) && Fits(place.accumulators_die);
  }

  void Place(size_t placed, size_t first_option, uint32_t crossings) {
    if (crossings >= fewest_crossings_ || tries_left_ == 0) return;
    --tries_left_;
    if (placed == order_.size()) return PlaceController(crossings);
    for (size_t option = first_option; option < options_.size(); ++option) {
      const auto [die, lent_to] = places_.engines[order_[placed]] = options_[option];
      const std::vector<Resources> before = used_;
      if (Add(order_[placed], options_[option]))
        Place(placed + 1, option, crossings + Apart(die, MemoryDie(order_[placed])) + Apart(die, lent_to));
      used_ = before;
    }
  }

  // Every sweep waits for the way to the farthest engine and back.
  void PlaceController(uint32_t crossings) {
    for (uint32_t die = 0; die < used_.size(); ++die) {
      uint32_t farthest = 0;
      for (const EnginePlace& place : places_.engines) farthest = std::max(farthest, Apart(place.die, die));
      if (crossings + farthest >= fewest_crossings_ || !Fits(die, parts_.controller)) continue;
      fewest_crossings_ = crossings + farthest;
      best_ = {places_.engines, die};
    }
  }

  const Parts& parts_;
  const target::Board& board_;
  const uint32_t masters_;  // Of each engine.
  std::vector<Resources> used_, budgets_;
  std::vector<EnginePlace> options_;
  std::vector<uint32_t> order_;
  EnginePlaces places_;
  std::optional<EnginePlaces> best_;
  uint32_t fewest_crossings_ = UINT32_MAX;
  uint32_t tries_left_ = 20'000;  // Far more than three dies need.
};

std::optional<EnginePlaces> LargestThatFits(ir::Dataflow& design, const EngineProgram& plan,
                                            const EngineKernels& kernels, const target::Board& board,
                                            const std::vector<Sizes>& sizes, bool counts_logic) {
  for (const auto [chip_vertices, tile_vertices] : sizes) {
    design.schedule.chip_vertices = chip_vertices;
    design.schedule.tile_vertices = tile_vertices;
    const FrontierShape shape{{{design, plan, kernels}}};
    if (std::max(shape.geometry.source_rows, shape.geometry.tile_rows) > ir::Geometry::kMostRows) continue;
    for (const ir::RamPlan& rams : RamsToTry(shape)) {
      design.rams = rams;
      Parts parts = Weigh(design, shape);
      if (!counts_logic) parts.LeaveOutLogic();
      if (auto places = Placer(parts, design.schedule.channels, board).Best()) return places;
    }
  }
  return std::nullopt;
}

}  // namespace

EnginePlaces PlanEngines(ir::Dataflow& design, const EngineProgram& plan, const EngineKernels& kernels,
                         const target::Board& board) {
  const ir::Schedule asked = design.schedule;
  const std::vector<Sizes> sizes = SizesToTry(asked);
  for (const bool counts_logic : {true, false}) {
    // The smallest goes first, which settles at once that most designs that are too large are so.
    if (LargestThatFits(design, plan, kernels, board, {sizes.back()}, counts_logic))
      return LargestThatFits(design, plan, kernels, board, sizes, counts_logic).value();
  }
  ir::Schedule open = asked;
  open.chip_vertices = open.tile_vertices = 0;
  if (open != asked && LargestThatFits(design, plan, kernels, board, SizesToTry(open), false)) {
    throw UserError(
        fmt::format("the RAMs that were asked for would not fit {}; with the state of {}, it has room for "
                    "chip_vertices={} and tile_vertices={}",
                    board.name, plan.program.name, design.schedule.chip_vertices, design.schedule.tile_vertices));
  }
  throw TooLarge(
      fmt::format("the state of {} does not fit the RAM of {}; use narrower properties, or fewer edge_lanes or "
                  "channels if you chose them",
                  plan.program.name, board.name));
}

}  // namespace edgemill::rtlgen
