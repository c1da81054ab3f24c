#pragma once

#include <cstdint>

#include "target/resources.h"

namespace edgemill::target {

enum class RamKind : uint8_t { kBlock, kUltra };

// The parameters of an em_ram.
struct RamShape {
  int width = 1;
  uint32_t depth = 1;
};

// What synthesis makes of an em_ram.
struct RamMapping {
  Resources blocks;
  uint32_t choices = 1;    // Between which a multiplexer picks the item that is read.
  uint32_t registers = 1;  // Each as wide as an item.
  uint32_t width = 1;      // Of each block's words.
};

RamMapping MapRam(RamKind kind, const RamShape& shape);

// UltraRAM for what is as deep as one of its blocks, and more than a byte wide.
RamKind SuitedKind(const RamShape& shape);

constexpr RamKind Other(RamKind kind) { return kind == RamKind::kUltra ? RamKind::kBlock : RamKind::kUltra; }

}  // namespace edgemill::target
