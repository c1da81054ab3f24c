#include "target/rams.h"

#include <limits>

#include "support/arithmetic.h"

namespace edgemill::target {

const RamKind kUram288{&Resources::uram, {{4096, 72, 8, 1, 1024}, {4096, 72, 9, 1, 1024}}};

// clang-format off
const RamKind kRamb36{&Resources::bram36, {
    {16384, 1, 1, 0.5, 129}, {8192, 2, 2, 0.5, 129}, {4096, 4, 4, 0.5, 129}, {2048, 9, 9, 0.5, 129},
    {1024, 18, 9, 0.5, 129},
    {32768, 1, 1, 1, 257}, {16384, 2, 2, 1, 257}, {8192, 4, 4, 1, 257}, {4096, 9, 9, 1, 257}, {2048, 18, 9, 1, 257},
    {1024, 36, 9, 1, 257},
    {512, 36, 9, 0.5, 129}, {512, 72, 9, 1, 257}}};
// clang-format on

// Parts and address ranges lie side by side in whole bytes of the blocks' words. Synthesis takes the first geometry
// that is cheapest, counting the logic that joins the ranges, and that may not be the one with fewest blocks.
RamMapping RamKind::Map(const RamShape& shape) const {
  RamMapping best;
  double lowest = std::numeric_limits<double>::infinity();
  for (const Geometry& geometry : geometries) {
    const uint32_t ranges = CeilDivide(shape.depth, geometry.depth);
    const uint32_t bytes = ranges * shape.parts * CeilDivide<uint32_t>(shape.part_bits, geometry.byte_bits);
    const uint32_t copies = CeilDivide(bytes, geometry.width / geometry.byte_bits);
    const uint32_t joints = ranges == 1 ? 0 : shape.parts * ((ranges - 1) * shape.part_bits + ranges);
    const double price = copies * geometry.price + 0.5 * joints;
    if (price >= lowest) continue;
    lowest = price;
    best = {{}, ranges, geometry.width};
    best.blocks.*counted_as = copies * geometry.blocks;
  }
  return best;
}

}  // namespace edgemill::target
