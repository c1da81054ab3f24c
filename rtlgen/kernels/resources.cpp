#include <cmath>

#include "ir/cores/core_table.h"
#include "rtlgen/kernels/pipeline.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

// As em_delay builds them.
target::Resources BufferResources(const Core& core) {
  target::Resources total;
  int delay = 0;
  for (const int tap : core.buffer.taps) {
    const int cells = tap - delay;
    delay = tap;
    if (cells <= Buffer::kLongestRun || core.width * (cells - 1) <= 64) {
      total.ff += core.width * cells;
    } else {
      const double ram_bits = cells - 1 <= 32 ? 14 : 7;
      total.lut += 8 * std::ceil(core.width / ram_bits) * std::ceil((cells - 1) / 64.0) + std::log2(cells);
      total.ff += core.width + std::ceil(std::log2(cells - 1));
    }
  }
  return total;
}

}  // namespace

target::Resources EstimateResources(const TimedKernel& pipeline) {
  target::Resources total;
  for (CoreId id = 0; id < pipeline.cores.size(); ++id) {
    const Core& core = pipeline.cores[id];
    target::Resources logic = CostOf(pipeline.cores, id);
    logic.ff *= core.finish - core.start;
    total = total + BufferResources(core) + logic;
  }
  return total;
}

}  // namespace edgemill::rtlgen
