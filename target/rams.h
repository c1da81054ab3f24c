#pragma once

#include <cstdint>
#include <vector>

#include "target/resources.h"

namespace edgemill::target {

// The parameters of an em_ram.
struct RamShape {
  int part_bits = 1;
  int parts = 1;
  uint32_t depth = 1;
};

// What Yosys makes of an em_ram.
struct RamMapping {
  Resources blocks;
  uint32_t ranges = 1;  // Of addresses, between which a multiplexer chooses.
  uint32_t width = 1;   // Of each block's words.
};

struct RamKind {
  // One way to use a block, with the price that Yosys puts on it.
  struct Geometry {
    uint32_t depth, width, byte_bits;
    double blocks, price;
  };

  double Resources::*counted_as;
  std::vector<Geometry> geometries;

  RamMapping Map(const RamShape& shape) const;
  // Whether the shape fills a block's depth, and more than a byte of its width.
  bool Suits(const RamShape& shape) const {
    return shape.depth >= geometries.front().depth && shape.parts * shape.part_bits > 8;
  }
};

extern const RamKind kRamb36;
extern const RamKind kUram288;

}  // namespace edgemill::target
