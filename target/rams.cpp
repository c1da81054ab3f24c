#include "target/rams.h"

#include <array>
#include <limits>

#include "support/arithmetic.h"

namespace edgemill::target {
namespace {

constexpr uint32_t kUltraDepth = 4096;
constexpr uint32_t kUltraWidth = 72;

// One way to use a block RAM, with the price that Yosys puts on it.
struct Geometry {
  uint32_t depth, width, byte_bits;
  double blocks, price;
};

// clang-format off
constexpr auto kGeometries = std::to_array<Geometry>({
    {16384, 1, 1, 0.5, 129}, {8192, 2, 2, 0.5, 129}, {4096, 4, 4, 0.5, 129}, {2048, 9, 9, 0.5, 129},
    {1024, 18, 9, 0.5, 129},
    {32768, 1, 1, 1, 257}, {16384, 2, 2, 1, 257}, {8192, 4, 4, 1, 257}, {4096, 9, 9, 1, 257}, {2048, 18, 9, 1, 257},
    {1024, 36, 9, 1, 257},
    {512, 36, 9, 0.5, 129}, {512, 72, 9, 1, 257}});
// clang-format on

// Address ranges lie side by side in whole bytes of the blocks' words. Synthesis takes the first geometry that is
// cheapest, counting the logic that joins the ranges, and that may not be the one with fewest blocks.
RamMapping MapToBlockRam(const RamShape& shape) {
  RamMapping best;
  double lowest = std::numeric_limits<double>::infinity();
  for (const Geometry& geometry : kGeometries) {
    const uint32_t ranges = CeilDivide(shape.depth, geometry.depth);
    const uint32_t bytes = ranges * CeilDivide<uint32_t>(shape.width, geometry.byte_bits);
    const uint32_t copies = CeilDivide(bytes, geometry.width / geometry.byte_bits);
    const uint32_t joints = ranges == 1 ? 0 : (ranges - 1) * shape.width + ranges;
    const double price = copies * geometry.price + 0.5 * joints;
    if (price >= lowest) continue;
    lowest = price;
    best = {{.bram36 = copies * geometry.blocks}, ranges, 1, geometry.width};
  }
  return best;
}

// As em_ram lays it out.
RamMapping MapToUltraRam(const RamShape& shape) {
  RamMapping best{{.uram = std::numeric_limits<double>::infinity()}};
  for (const uint32_t fold : {1, 2, 4, 8}) {
    const uint32_t stacked = CeilDivide(shape.depth, fold * kUltraDepth);
    const double blocks = stacked * CeilDivide(fold * RoundUp<uint32_t>(shape.width, 9), kUltraWidth);
    if (blocks < best.blocks.uram) best = {{.uram = blocks}, fold * stacked, CeilDivide(stacked, 4), kUltraWidth};
  }
  return best;
}

}  // namespace

RamMapping MapRam(RamKind kind, const RamShape& shape) {
  return kind == RamKind::kUltra ? MapToUltraRam(shape) : MapToBlockRam(shape);
}

RamKind SuitedKind(const RamShape& shape) {
  return shape.depth >= kUltraDepth && shape.width > 8 ? RamKind::kUltra : RamKind::kBlock;
}

}  // namespace edgemill::target
