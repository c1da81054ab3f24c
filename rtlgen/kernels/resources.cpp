#include <algorithm>
#include <cmath>

#include "rtlgen/kernels/pipeline.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using enum CoreKind;

// For a unit, `ff` is what one registered boundary holds.
target::Resources CoreResources(std::span<const Core> cores, const Core& core) {
  const Core& first = cores[core.operands.front().core];
  const Core& last = cores[core.operands.back().core];
  const double width = core.width;
  const auto constants = std::ranges::count(core.operands, kConstant, [&](Tap tap) { return cores[tap.core].kind; });
  const bool has_constant = constants > 0;
  const double operand_bits = has_constant ? first.width : first.width + last.width;
  switch (core.kind) {
    case kNot:
    case kAnd:
    case kOr:
    case kXor: return {.lut = has_constant ? 0 : 0.4 * width};
    case kSelect: return {.lut = (constants == 0 ? 0.8 : constants == 1 ? 0.3 : 0) * width};
    case kAdd:
    case kSubtract: return {.lut = last.kind == kConstant ? 0.1 * width : width};
    case kMultiply:
      return core.width < 9 ? target::Resources{.lut = 1.5 * first.width * last.width}
                            : target::Resources{.ff = operand_bits, .dsp = 1};
    case kShiftLeft:
    case kShiftRight:
    case kShiftRightSigned: return {.lut = 0.6 * width * last.width};
    case kAny: return {.lut = std::ceil(0.3 * first.width)};
    case kEqual:
    case kLess:
    case kLessSigned:
    case kLessEqual:
    case kLessEqualSigned: return {.lut = std::ceil(0.32 * operand_bits)};
    case kQuotient:
    case kRemainder: return {.lut = first.width * (last.width + 3.0), .ff = first.width + 2.0 * last.width};
    case kRoot: return {.lut = width * (width / 2 + 2), .ff = 1.5 * width};
    case kFloatAdd:
      return core.width == 32 ? target::Resources{.lut = 450, .ff = 55} : target::Resources{.lut = 900, .ff = 110};
    case kFloatMultiply: return {.lut = 480, .ff = 70, .dsp = 2};
    case kFloatDivide: return {.lut = 1130, .ff = 75};
    case kFloatSqrt: return {.lut = 530, .ff = 50};
    case kFloatWiden: return {.lut = 150, .ff = 40};
    case kFloatNarrow: return {.lut = 245, .ff = 45};
    case kToFloat: return {.lut = 4.5 * first.width, .ff = first.width + 12.0};
    default: return {};
  }
}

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
  for (const Core& core : pipeline.cores) {
    const target::Resources buffer = BufferResources(core);
    total.lut += buffer.lut;
    total.ff += buffer.ff;
    if (core.operands.empty()) continue;
    const target::Resources logic = CoreResources(pipeline.cores, core);
    total.lut += logic.lut;
    total.ff += logic.ff * (core.finish - core.start);
    total.dsp += logic.dsp;
  }
  return total;
}

}  // namespace edgemill::rtlgen
