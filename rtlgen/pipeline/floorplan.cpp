#include "rtlgen/pipeline/floorplan.h"

#include <fmt/core.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "rtlgen/lowering/arguments.h"
#include "rtlgen/modules/units.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

constexpr uint32_t kDefaultCapacityLimit = 1 << 19;

// The die with the most UltraRAM, and of equals the one that has the channel.
uint32_t RoomiestDie(const target::Board& board) {
  const auto room = [&](uint32_t die) { return std::pair(board.Budget(die, 1).uram, die == board.channels[0].die); };
  uint32_t best = 0;
  for (uint32_t die = 1; die < board.dies.size(); ++die) best = room(die) > room(best) ? die : best;
  return best;
}

class RamPlanner {
 public:
  RamPlanner(const EngineProgram& plan, const Schedule& schedule, const target::Board& board)
      : schedule_(schedule),
        board_(board),
        die_(RoomiestDie(board)),
        state_bits_(BusWidth(plan.BusOf(plan.stored))),
        value_bits_(BusWidth(plan.BusOf(plan.cached))),
        edge_streams_(std::ranges::any_of(plan.tasks, &Task::reads_weights) ? 2 : 1),
        entry_bits_(ErrandSizes(plan.program).entry_bits),
        has_units_(plan.HasUnits()),
        host_(DescribeHost(plan, {})) {}

  std::optional<Floorplan> Try(uint32_t vertices) const {
    const target::RamShape cache{value_bits_, 2 * CeilDivide(vertices, schedule_.banks)};
    const target::RamShape store{state_bits_, CeilDivide(vertices, schedule_.vertex_lanes)};
    const target::RamKind for_cache = target::SuitedKind({2 * cache.width, cache.depth / 2}),
                          for_store = SuitedKind(store);
    for (const target::RamKind values : {for_cache, Other(for_cache)}) {
      for (const target::RamKind states : {for_store, Other(for_store)}) {
        const RamPlan rams{values, states, values};
        target::Resources blocks = QueueBlocks() + schedule_.banks * Costs::Ram(cache, values) +
                                   schedule_.vertex_lanes * Costs::Ram(store, states);
        if (entry_bits_ != 0)
          blocks += Costs::Ram({entry_bits_, VertexTable::Depth(vertices, board_.beat)}, rams.accumulators);
        if (Fits(blocks)) return Floorplan{die_, vertices, rams};
      }
    }
    return std::nullopt;
  }

  std::optional<Floorplan> Largest(uint32_t limit) const {
    constexpr uint32_t kStep = 16384;
    for (uint32_t vertices = limit; vertices >= std::max<uint32_t>(2 * schedule_.banks, board_.beat.Words());) {
      if (auto floorplan = Try(vertices)) return floorplan;
      vertices = vertices > kStep ? (vertices - 1) / kStep * kStep : std::bit_floor(vertices - 1);
    }
    return std::nullopt;
  }

 private:
  target::Resources QueueBlocks() const {
    const auto lanes = static_cast<int>(schedule_.vertex_lanes);
    target::Resources blocks = kVertexStreams * Costs::Fifo(board_.beat.bits, schedule_.offset_buffer) +
                               edge_streams_ * Costs::Fifo(board_.beat.bits, schedule_.edge_buffer);
    for (const int row_bits : {lanes * host_.word_bits, lanes * host_.state_bits})
      blocks += Costs::Fifo(row_bits * board_.beat.Holds(row_bits), schedule_.update_buffer);
    if (host_.record_bits != 0) blocks += Costs::Fifo(static_cast<int>(schedule_.edge_lanes) * host_.record_bits, 512);
    // The queues of all the units together, and the tally's table.
    if (has_units_ || host_.record_bits != 0) blocks += 16 * Costs::Fifo(board_.beat.bits, 512);
    return blocks;
  }

  bool Fits(const target::Resources& blocks) const {
    const target::Resources budget = board_.Budget(die_, 1);
    return blocks.uram <= budget.uram && blocks.bram36 <= budget.bram36;
  }

  const Schedule& schedule_;
  const target::Board& board_;
  uint32_t die_;
  int state_bits_;
  int value_bits_;
  int edge_streams_;
  int entry_bits_;
  bool has_units_;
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
