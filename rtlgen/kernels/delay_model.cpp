#include "rtlgen/kernels/delay_model.h"

#include <algorithm>
#include <cmath>

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using enum CoreKind;
using Phases = std::vector<double>;

// The clock rule's delays.
constexpr double kLutNs = 0.45;
constexpr double kCarryNs = 0.35;
constexpr double kCarryChainNs = 0.04;
constexpr double kMultiplyNs = 3.0;
constexpr double kFreeLoads = 32;
constexpr double kQuadruplingNs = 0.2;

double FanOutNs(double loads) { return kQuadruplingNs * std::log2(std::max(loads / kFreeLoads, 1.0)) / 2; }

double AdderNs(int width) {
  const int carry_cells = (width + 3) / 4;
  return kLutNs + (carry_cells == 1 ? kCarryNs : 2 * kCarryNs + kCarryChainNs * (carry_cells - 2));
}

// Yosys fills about four of a LUT's six inputs in a tree.
double TreeNs(int inputs) {
  return kLutNs * (inputs <= 6 ? 1 : inputs <= 16 ? 2 : inputs <= 40 ? 3 : inputs <= 128 ? 4 : 5);
}

// A step of division or of a square root: the last one's sign reaches every bit of an adder.
double StepNs(int width) { return AdderNs(width) + FanOutNs(width + 2); }

Phases Join(std::initializer_list<Phases> parts) {
  Phases joined;
  for (const Phases& part : parts) joined.insert(joined.end(), part.begin(), part.end());
  return joined;
}

Phases RootPhases(int steps) {
  Phases phases{kLutNs};
  for (int step = 1; step < steps; ++step) phases.push_back(StepNs(step + 3));
  return phases;
}

// The figures are those of each template synthesised with every boundary registered.
Phases UnitPhases(const Core& core, int first_width, int last_width) {
  const Phases unpack{1.8, 1.35, 0.9, 1.2};
  const Phases pack{1.4, 2.3, 1.8};
  switch (core.kind) {
    case kMultiply: return {0, kMultiplyNs};
    case kQuotient: return Join({Phases(first_width, StepNs(last_width + 2)), {0}});
    case kRemainder: return Join({Phases(first_width, StepNs(last_width + 2)), {StepNs(last_width)}});
    case kRoot: return RootPhases(core.width);
    case kFloatAdd:
      if (core.width == 32) return {1.8, 1.89, 1.35, 1.35, 1.8, 0.9, 1.15, 2.25};
      return {2.3, 2.5, 1.75, 1.8, 1.9, 1.0, 1.3, 2.6};
    case kFloatMultiply: return Join({unpack, {kMultiplyNs, 1.4}, pack});
    case kFloatDivide: return Join({unpack, Phases(26, StepNs(26)), {StepNs(24), TreeNs(24)}, pack});
    case kFloatSqrt: return Join({unpack, {1.15}, RootPhases(25), {1.85}});
    case kFloatWiden: return Join({unpack, {1.25}});
    case kFloatNarrow: return {1.8, 2.7, 1.8};
    default: return first_width == 32 ? Phases{1.35, 1.35, 0.9, 1.2, 1.85} : Phases{1.8, 1.45, 1.0, 1.25, 2.75};
  }
}

double LogicNs(const Core& core, const Core& first, const Core& last) {
  switch (core.kind) {
    case kAdd:
    case kSubtract: return AdderNs(core.width);
    case kShiftLeft:
    case kShiftRight:
    case kShiftRightSigned: return kLutNs * last.width;
    case kAny: return TreeNs(first.width);
    case kEqual: return TreeNs(first.kind == kConstant || last.kind == kConstant ? first.width : 2 * first.width);
    case kLess:
    case kLessSigned:
    case kLessEqual:
    case kLessEqualSigned: return std::min(TreeNs(2 * first.width), first.width <= 32 ? 1.7 : 2.05);
    default: return kLutNs;
  }
}

// The cell inputs that one bit of an operand feeds.
double Loads(const Core& reader, size_t operand) {
  switch (reader.kind) {
    case kSelect: return operand == 0 ? reader.width : 1;
    case kShiftLeft:
    case kShiftRight: return operand == 1 ? 2 * reader.width : 4;
    case kShiftRightSigned: return 2 * reader.width;
    case kMultiply: return 1;
    default: return IsUnit(reader.kind) ? 6 : 2;
  }
}

}  // namespace

std::vector<double> PhaseDelays(std::span<const Core> cores, CoreId id) {
  const Core& core = cores[id];
  if (core.operands.empty() || IsWiring(core.kind)) return {0};
  const Core& first = cores[core.operands.front().core];
  const Core& last = cores[core.operands.back().core];
  return IsUnit(core.kind) ? UnitPhases(core, first.width, last.width) : Phases{LogicNs(core, first, last)};
}

std::vector<double> FanOutDelays(std::span<const Core> cores) {
  std::vector<double> loads(cores.size());
  for (CoreId id = cores.size(); id-- > 0;) {
    const Core& reader = cores[id];
    const double passed_on = std::max(loads[id], 1.0) * (reader.kind == kReplicate ? reader.width : 1);
    for (size_t i = 0; i < reader.operands.size(); ++i) {
      loads[reader.operands[i].core] += IsWiring(reader.kind) ? passed_on : Loads(reader, i);
    }
  }
  std::ranges::transform(loads, loads.begin(), FanOutNs);
  return loads;
}

}  // namespace edgemill::rtlgen
