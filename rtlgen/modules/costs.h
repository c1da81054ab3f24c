#pragma once

#include <bitset>

#include "target/rams.h"
#include "target/target.h"

namespace edgemill::rtlgen {

using target::Resources;

// What Yosys makes of the cells from which the templates are built.
class Costs {
 public:
  using BeatBits = std::bitset<1024>;  // Which bits of a beat are read; wide enough for any AXI port.

  explicit Costs(const target::Target& target) : beat(target.beat) {}

  static Resources Logic(double luts, double flip_flops = 0) { return {luts, flip_flops}; }
  static Resources Registers(double bits) { return {0, bits}; }
  // As $clog2.
  static int Log2(double count);

  static Resources Multiplexer(double width, double inputs);
  // An em_multiplexer, which takes fewer LUTs than Yosys finds by itself.
  static Resources SelectTree(double width, double inputs);
  static Resources LutRam(double width, double depth);
  static Resources Delay(double width, double depth);
  static Resources SkidBuffer(double width) { return Logic(width + 4, 2 * width + 2); }
  static Resources BurstCounter() { return Logic(165, 91); }
  // With its copies of the kernel, which takes `latency` cycles.
  static Resources RunningReduction(double width, double latency, const Resources& kernel);
  static Resources Ram(const target::RamShape& shape, target::RamKind kind);
  static Resources Fifo(int width, uint32_t depth);
  static Resources CrossingFifo(int width, uint32_t depth);
  static Resources Gearbox(int in_bits, int out_bits);
  Resources WritePort(int streams) const;
  // A FIFO of memory beats. Synthesis drops each RAM that holds no bit in use.
  Resources BeatFifo(uint32_t depth, const BeatBits& used) const;
  // The bits that are read of items of `count` fields, `stride` bits apart and each `used` wide.
  BeatBits UnpackedBits(int count, int stride, int used) const;
  Resources Unpacker(int width, bool packed = true) const;

  const target::Beat beat;
};

}  // namespace edgemill::rtlgen
