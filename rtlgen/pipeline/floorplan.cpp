#include "rtlgen/pipeline/floorplan.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "edgemill/support/error.h"
#include "rtlgen/lowering/arguments.h"
#include "rtlgen/modules/costs.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

constexpr uint32_t kDefaultCapacityLimit = 1 << 19;

// Spreads the pipelines evenly, the roomiest dies first, and keeps each beside its channel where that allows.
std::vector<uint32_t> PlacePipelines(uint32_t pipelines, const target::Board& board) {
  const auto channels_on = [&](uint32_t die) {
    return std::count_if(board.channels.begin(), board.channels.begin() + pipelines,
                         [&](const target::Channel& channel) { return channel.die == die; });
  };
  std::vector<uint32_t> order(board.dies.size());
  std::iota(order.begin(), order.end(), 0);
  // A die that must hold several needs its block RAMs, some of which its channels' controllers take.
  std::ranges::stable_sort(order, std::greater(), [&](uint32_t die) {
    const target::Resources budget = board.Budget(die, pipelines);
    return std::tuple(budget.uram, pipelines > order.size() ? budget.bram36 : 0, channels_on(die));
  });
  std::vector<uint32_t> places;
  for (uint32_t i = 0; i < pipelines; ++i) places.push_back(order[i % order.size()]);
  for (uint32_t pipeline = 0; pipeline < pipelines; ++pipeline) {
    for (uint32_t other = 0; other < pipelines; ++other) {
      const bool is_free = places[other] != board.channels[other].die;
      if (is_free && places[other] == board.channels[pipeline].die) std::swap(places[pipeline], places[other]);
    }
  }
  return places;
}

// A pipeline that shares its die lends its module 17 to a die next door that has fewer pipelines and no such guest.
std::vector<uint32_t> PlaceUpdates(const std::vector<uint32_t>& dies, const target::Board& board) {
  std::vector<uint32_t> places = dies;
  for (uint32_t& place : places) {
    for (const uint32_t next_door : {place - 1, place + 1}) {
      const auto pipelines = std::ranges::count(dies, next_door);
      if (next_door < board.dies.size() && pipelines < std::ranges::count(dies, place) && pipelines > 0 &&
          std::ranges::count(places, next_door) == pipelines) {
        place = next_door;
        break;
      }
    }
  }
  return places;
}

class RamPlanner {
 public:
  RamPlanner(const EngineProgram& plan, const Schedule& schedule, const target::Board& board)
      : schedule_(schedule),
        board_(board),
        dies_(PlacePipelines(schedule.channels, board)),
        state_bits_(BusWidth(plan.BusOf(plan.stored))),
        value_bits_(BusWidth(plan.BusOf(plan.cached))),
        edge_streams_(std::ranges::any_of(plan.tasks, &Task::reads_weights) ? 2 : 1),
        host_(DescribeHost(plan, {})) {}

  std::optional<Floorplan> Try(uint32_t vertices) const {
    const target::RamShape cache{value_bits_, 2 * CeilDivide(vertices, schedule_.banks)};
    const target::RamShape store{state_bits_, CeilDivide(vertices, schedule_.SlotsInRow())};
    const target::RamKind for_cache = target::SuitedKind({2 * cache.width, cache.depth / 2}),
                          for_store = SuitedKind(store);
    for (const target::RamKind values : {for_cache, Other(for_cache)}) {
      for (const target::RamKind states : {for_store, Other(for_store)}) {
        const RamPlan rams{values, states};
        const target::Resources blocks = QueueBlocks(vertices) + schedule_.banks * Costs::Ram(cache, values) +
                                         schedule_.vertex_lanes * Costs::Ram(store, states);
        if (Fits(blocks)) return Floorplan{dies_, PlaceUpdates(dies_, board_), vertices, rams};
      }
    }
    return std::nullopt;
  }

  std::optional<Floorplan> Largest(uint32_t limit) const {
    constexpr uint32_t kStep = 16384;
    for (uint32_t vertices = limit;
         vertices >= std::max(2 * schedule_.banks, board_.beat.Words() * schedule_.channels);) {
      if (auto floorplan = Try(vertices)) return floorplan;
      vertices = vertices > kStep ? (vertices - 1) / kStep * kStep : std::bit_floor(vertices - 1);
    }
    return std::nullopt;
  }

 private:
  target::Resources QueueBlocks(uint32_t vertices) const {
    const auto lanes = static_cast<int>(schedule_.vertex_lanes);
    target::Resources blocks = kVertexStreams * Costs::Fifo(board_.beat.bits, schedule_.offset_buffer) +
                               edge_streams_ * Costs::Fifo(board_.beat.bits, schedule_.edge_buffer);
    for (const int row_bits : {lanes * host_.word_bits, lanes * host_.state_bits})
      blocks += Costs::Fifo(row_bits * board_.beat.Holds(row_bits), schedule_.update_buffer);
    const auto row_number_bits = static_cast<int>(std::bit_width((vertices - 1) / schedule_.SlotsInRow()));
    return host_.packs_lines ? blocks : blocks + lanes * Costs::Fifo(row_number_bits, kFrontierVertices);
  }

  bool Fits(const target::Resources& pipeline) const {
    return std::ranges::all_of(dies_, [&](uint32_t die) {
      const auto copies = static_cast<double>(std::ranges::count(dies_, die));
      const target::Resources budget = board_.Budget(die, schedule_.channels);
      return copies * pipeline.uram <= budget.uram && copies * pipeline.bram36 <= budget.bram36;
    });
  }

  const Schedule& schedule_;
  const target::Board& board_;
  std::vector<uint32_t> dies_;
  int state_bits_;
  int value_bits_;
  int edge_streams_;
  HostInterface host_;
};

}  // namespace

Floorplan PlanFloor(const EngineProgram& plan, const Schedule& schedule, const target::Board& board) {
  const RamPlanner planner(plan, schedule, board);
  const uint32_t asked = schedule.chip_vertices;
  const auto addressable =
      static_cast<uint32_t>(std::min<uint64_t>(kDefaultCapacityLimit, uint64_t{1} << schedule.id_bits));
  const std::optional<Floorplan> largest = planner.Largest(asked == 0 ? addressable : asked);
  if (!largest) {
    throw UserError(
        fmt::format("the state of {} does not fit the RAM of {} with {} banks; use fewer banks or narrower properties",
                    plan.program.name, board.name, schedule.banks));
  }
  if (asked != 0 && largest->chip_vertices != asked) {
    throw UserError(
        fmt::format("chip_vertices={} is impossible: the state of {} would not fit the RAM of a die of {}. "
                    "The nearest is chip_vertices={}",
                    asked, plan.program.name, board.name, largest->chip_vertices));
  }
  return *largest;
}

}  // namespace edgemill::rtlgen
