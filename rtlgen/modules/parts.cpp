#include "rtlgen/modules/parts.h"

#include <cmath>

#include "ir/dataflow/host_interface.h"
#include "support/arithmetic.h"

namespace edgemill::rtlgen {

namespace {

// Eight LUTs hold 32 words of 14 bits, or 64 of 7.
int LutRamWidth(double depth) { return depth <= 32 ? 14 : 7; }

}  // namespace

Resources LutRam(double width, double depth) {
  const double ranges = std::ceil(depth / 64);
  return Logic(8 * std::ceil(width / LutRamWidth(depth)) * ranges) + Multiplexer(width, ranges);
}

double Log2(double count) { return count <= 1 ? 0 : std::ceil(std::log2(count)); }

Resources Multiplexer(double width, double inputs) { return (inputs > 4 ? 1.5 : 1) * SelectTree(width, inputs); }

Resources SelectTree(double width, double inputs) { return Logic(width * std::ceil((inputs - 1) / 3)); }

Resources Delay(double width, double depth) {
  if (depth <= 2 || width * (depth - 1) <= 64) return Registers(width * depth);
  const double head_bits = Log2(depth - 1);
  return LutRam(width, std::exp2(head_bits)) + Logic(head_bits, width + head_bits);
}

Resources Fifo(double width, double depth) {
  const Resources control = Logic(4 + 2 * Log2(depth), 2 + 3 * Log2(depth));
  if (depth > 64) return control + Ram({static_cast<int>(width), 1, static_cast<uint32_t>(depth)}, false);
  return control + LutRam(width, depth) + Registers(width);
}

Resources BeatFifo(double depth, const BeatBits& used) {
  const target::RamMapping blocks = target::kRamb36.Map({512, 1, static_cast<uint32_t>(depth)});
  const size_t ram_width = depth > 64 ? blocks.width : LutRamWidth(depth);
  size_t width = 0;
  for (size_t low = 0; low < used.size(); low += ram_width)
    width += (used >> low << (used.size() - ram_width)).any() ? ram_width : 0;
  if (depth <= 64) return Fifo(static_cast<double>(width), depth);
  Resources resources = Fifo(512, depth);
  resources.bram36 =
      blocks.blocks.bram36 * static_cast<double>(width) / (blocks.width * CeilDivide(512U, blocks.width));
  return resources;
}

Resources SkidBuffer(double width) { return Logic(width + 4, 2 * width + 2); }

Resources Ram(const target::RamShape& shape, bool ultra) {
  const target::RamMapping mapping = target::Target().Ram(ultra).Map(shape);
  Resources resources = Multiplexer(shape.parts * shape.part_bits, mapping.ranges);
  if (mapping.ranges > 1) resources += Logic(shape.parts * mapping.ranges, Log2(mapping.ranges));
  return resources + mapping.blocks;
}

BeatBits UnpackedBits(double count, double stride, double used, bool packed) {
  const auto item = static_cast<size_t>(count * stride);
  BeatBits bits;
  for (size_t bit = 0; bit < item * (packed ? ir::ItemsInBeat(item) : 1); ++bit) {
    if (std::fmod(bit, stride) < used) bits.set(bit % bits.size());
  }
  return bits;
}

Resources Unpacker(double width, bool packed) {
  const Resources control = Logic(8, 3);
  if (width > 512) return control + Registers(512 * (std::ceil(width / 512) - 1));
  return control + Multiplexer(width, packed ? static_cast<double>(ir::ItemsInBeat(static_cast<uint64_t>(width))) : 1);
}

Resources BurstCounter() { return Logic(165, 91); }

Resources RunningReduction(double width, double latency, const Resources& kernel) {
  const auto levels = static_cast<int>(Log2(latency));
  Resources total;
  for (int level = 0; level <= levels; ++level)
    total += kernel + Logic(width) + Delay(width, std::exp2(level) - (level == levels ? latency : 0));
  return total;
}

}  // namespace edgemill::rtlgen
