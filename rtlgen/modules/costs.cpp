#include "rtlgen/modules/costs.h"

#include <cmath>
#include <numeric>

namespace edgemill::rtlgen {

namespace {

// Eight LUTs hold 32 words of 14 bits, or 64 of 7.
int LutRamWidth(double depth) { return depth <= 32 ? 14 : 7; }

}  // namespace

Resources Costs::LutRam(double width, double depth) {
  const double ranges = std::ceil(depth / 64);
  return Logic(8 * std::ceil(width / LutRamWidth(depth)) * ranges) + Multiplexer(width, ranges);
}

int Costs::Log2(double count) { return count <= 1 ? 0 : static_cast<int>(std::ceil(std::log2(count))); }

Resources Costs::Multiplexer(double width, double inputs) { return (inputs > 4 ? 1.5 : 1) * SelectTree(width, inputs); }

Resources Costs::SelectTree(double width, double inputs) { return Logic(width * std::ceil((inputs - 1) / 3)); }

Resources Costs::Delay(double width, double depth) {
  if (depth <= 2 || width * (depth - 1) <= 64) return Registers(width * depth);
  const double head_bits = Log2(depth - 1);
  return LutRam(width, std::exp2(head_bits)) + Logic(head_bits, width + head_bits);
}

Resources Costs::Fifo(int width, uint32_t depth) {
  const Resources control = Logic(4 + 2 * Log2(depth), 2 + 3 * Log2(depth));
  if (depth <= 64) return control + LutRam(width, depth) + Registers(width);
  const target::RamMapping mapping = MapRam(target::RamKind::kBlock, {width, depth});
  return control + mapping.blocks + Multiplexer(width, mapping.choices);
}

Resources Costs::CrossingFifo(int width, uint32_t depth) {
  const int count_bits = Log2(depth) + 1;
  return LutRam(width, depth) + Logic(6 * count_bits, width + 8 * count_bits);
}

Resources Costs::Gearbox(int in_bits, int out_bits) {
  const int grain = std::gcd(in_bits, out_bits), choices = in_bits / grain;
  return Multiplexer(out_bits, choices) + Logic(15, out_bits - grain + 5);
}

Resources Costs::WritePort(int streams) const {
  return SkidBuffer(beat.bits + 1) + Multiplexer(beat.bits + 72, streams) + Logic(40, 100);
}

Resources Costs::BeatFifo(uint32_t depth, const BeatBits& used) const {
  const target::RamMapping mapping = MapRam(target::RamKind::kBlock, {beat.bits, depth});
  const int ram_width = depth > 64 ? static_cast<int>(mapping.width) : LutRamWidth(depth);
  int width = 0;
  for (int low = 0; low < beat.bits; low += ram_width)
    width += (used >> low << (used.size() - ram_width)).any() ? ram_width : 0;
  if (depth <= 64) return Fifo(width, depth);
  Resources resources = Fifo(beat.bits, depth);
  resources.bram36 = mapping.blocks.bram36 * width / (ram_width * CeilDivide(beat.bits, ram_width));
  return resources;
}

Resources Costs::Ram(const target::RamShape& shape, target::RamKind kind) {
  const auto [blocks, choices, registers, width] = MapRam(kind, shape);
  return blocks + Multiplexer(shape.width, choices) +
         Logic(choices > 1 ? choices : 0, registers * shape.width + Log2(choices));
}

Costs::BeatBits Costs::UnpackedBits(int count, int stride, int used) const {
  const int item = count * stride;
  BeatBits bits;
  for (int bit = 0; bit < item * beat.Holds(item); ++bit) {
    if (bit % stride < used) bits.set(bit % beat.bits);
  }
  return bits;
}

Resources Costs::Unpacker(int width, bool packed) const {
  return Logic(8, 3 + beat.bits * (beat.Spanned(width) - 1)) + Multiplexer(width, packed ? beat.Holds(width) : 1);
}

Resources Costs::RunningReduction(double width, double latency, const Resources& kernel) {
  const int levels = Log2(latency);
  Resources total;
  for (int level = 0; level <= levels; ++level)
    total += kernel + Logic(width) + Delay(width, std::exp2(level) - (level == levels ? latency : 0));
  return total;
}

}  // namespace edgemill::rtlgen
