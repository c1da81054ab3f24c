#pragma once

#include <bitset>

#include "target/board.h"
#include "target/rams.h"

// What Yosys makes of the parts from which the templates are built.
namespace edgemill::rtlgen {

using target::Resources;
using BeatBits = std::bitset<512>;

constexpr Resources Logic(double luts, double flip_flops = 0) { return {luts, flip_flops}; }
constexpr Resources Registers(double bits) { return {0, bits}; }

// As $clog2.
double Log2(double count);

Resources Multiplexer(double width, double inputs);
// An em_multiplexer, which takes fewer LUTs than Yosys finds by itself.
Resources SelectTree(double width, double inputs);
Resources LutRam(double width, double depth);
Resources Delay(double width, double depth);
Resources Fifo(double width, double depth);
// A FIFO of memory beats. Synthesis drops each RAM that holds no bit in use.
Resources BeatFifo(double depth, const BeatBits& used);
Resources SkidBuffer(double width);
Resources Ram(const target::RamShape& shape, bool ultra);
// The bits that are read of items of `count` fields, `stride` bits apart and each `used` wide.
BeatBits UnpackedBits(double count, double stride, double used, bool packed = true);
Resources Unpacker(double width, bool packed = true);
Resources BurstCounter();
// With its copies of the kernel, which takes `latency` cycles.
Resources RunningReduction(double width, double latency, const Resources& kernel);

}  // namespace edgemill::rtlgen
