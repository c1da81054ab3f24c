// Every kind of core: its Verilog, its delay and its cost. The scheduler, the estimate and the optimiser all read them
// here. A unit's delays are those of its template synthesised with every boundary registered.
#include "ir/cores/core_table.h"

#include "target/clock_rule.h"

namespace edgemill::ir {
using namespace target;
namespace {

using enum CoreKind;

double AdderNs(int width) {
  const int carry_cells = (width + 3) / 4;
  return kLutNs + (carry_cells == 1 ? kCarryNs : 2 * kCarryNs + kCarryChainNs * (carry_cells - 2));
}

// Yosys fills about four of a LUT's six inputs in a tree.
double TreeNs(int inputs) {
  return kLutNs * (inputs <= 6 ? 1 : inputs <= 16 ? 2 : inputs <= 40 ? 3 : inputs <= 128 ? 4 : 5);
}

// A step of division or of a square root: the last one's sign reaches every bit of an adder.
double StepNs(int width) { return AdderNs(width) + FanoutNs(width + 2); }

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

Phases Unpacking() { return {1.8, 1.35, 0.9, 1.2}; }
Phases Packing() { return {1.4, 2.3, 1.8}; }
Phases OneLut(CoreSize) { return {kLutNs}; }
Phases ShifterPhases(CoreSize s) { return {kLutNs * s.last}; }

double VaryingBits(CoreSize s) { return s.constants > 0 ? s.first : s.first + s.last; }
Resources ShifterCost(CoreSize s) { return {.lut = 0.6 * s.width * s.last}; }
Resources ComparatorCost(CoreSize s) { return {.lut = std::ceil(0.32 * VaryingBits(s))}; }
Resources DividerCost(CoreSize s) { return {.lut = s.first * (s.last + 3.0), .ff = s.first + 2.0 * s.last}; }
TemplateParameters DividerParameters(CoreSize s) { return {{"WIDTH", s.last}, {"STEPS", s.first}}; }

// clang-format off
constexpr Circuit kGates{OneLut, [](CoreSize s) { return Resources{.lut = s.constants > 0 ? 0 : 0.4 * s.width}; }};
constexpr Circuit kAdder{
    [](CoreSize s) { return Phases{AdderNs(s.width)}; },
    [](CoreSize s) { return Resources{.lut = s.last_is_constant ? 0.1 * s.width : s.width}; }};
constexpr Circuit kShifter{
    ShifterPhases, ShifterCost, [](CoreSize s, size_t operand) { return operand == 1 ? 2 * s.width : 4; }};
constexpr Circuit kComparator{
    [](CoreSize s) { return Phases{std::min(TreeNs(2 * s.first), s.first <= 32 ? 1.7 : 2.05)}; }, ComparatorCost};

constexpr std::array<CoreInfo, static_cast<size_t>(kEnd)> kCoreTable{{
    {kConstant, "bits"},
    {kInput, "bits"},

    {kSlice, "part"},
    {kConcat, "joined", "{{{0}, {1}}}"},
    {kReplicate, "bits", "{{{3}{{{0}}}}}"},

    {kNot, "bits", "~{0}", kGates},
    {kAnd, "bits", "{0} & {1}", kGates},
    {kOr, "bits", "{0} | {1}", kGates},
    {kXor, "bits", "{0} ^ {1}", kGates},
    {kSelect, "choice", "{0} ? {1} : {2}",
     {OneLut,
      [](CoreSize s) { return Resources{.lut = (s.constants == 0 ? 0.8 : s.constants == 1 ? 0.3 : 0) * s.width}; },
      [](CoreSize s, size_t operand) { return operand == 0 ? s.width : 1; }}},
    {kAdd, "sum", "{0} + {1}", kAdder},
    {kSubtract, "difference", "{0} - {1}", kAdder},
    {kShiftLeft, "shifted", "{0} << {1}", kShifter},
    {kShiftRight, "shifted", "{0} >> {1}", kShifter},
    {kShiftRightSigned, "shifted", "$signed({0}) >>> {1}",
     {ShifterPhases, ShifterCost, [](CoreSize s, size_t) { return 2 * s.width; }}},
    {kAny, "nonzero", "|{0}",
     {[](CoreSize s) { return Phases{TreeNs(s.first)}; },
      [](CoreSize s) { return Resources{.lut = std::ceil(0.3 * s.first)}; }}},
    {kEqual, "equal", "{0} == {1}",
     {[](CoreSize s) { return Phases{TreeNs(s.constants > 0 ? s.first : 2 * s.first)}; }, ComparatorCost}},
    {kLess, "less", "{0} < {1}", kComparator},
    {kLessSigned, "less", "$signed({0}) < $signed({1})", kComparator},
    {kLessEqual, "bits", "{0} <= {1}", kComparator},
    {kLessEqualSigned, "bits", "$signed({0}) <= $signed({1})", kComparator},

    {kMultiply, "product", "em_multiply",
     {[](CoreSize) { return Phases{0, kDspMultiplyNs}; },
      [](CoreSize s) {
        return s.width < kNarrowestProduct ? Resources{.lut = 1.5 * s.first * s.last}
                                           : Resources{.ff = VaryingBits(s), .dsp = 1};
      },
      [](CoreSize, size_t) { return 1; }},
     [](CoreSize s) { return TemplateParameters{{"A_WIDTH", s.first}, {"B_WIDTH", s.last}, {"WIDTH", s.width}}; }},
    {kQuotient, "quotient", "em_divide",
     {[](CoreSize s) { return Join({Phases(s.first, StepNs(s.last + 2)), {0}}); }, DividerCost}, DividerParameters},
    {kRemainder, "remainder", "em_divide",
     {[](CoreSize s) { return Join({Phases(s.first, StepNs(s.last + 2)), {StepNs(s.last)}}); }, DividerCost},
     DividerParameters},
    {kRoot, "root", "em_sqrt",
     {[](CoreSize s) { return RootPhases(s.width); },
      [](CoreSize s) { return Resources{.lut = s.width * (s.width / 2.0 + 2), .ff = 1.5 * s.width}; }},
     [](CoreSize s) { return TemplateParameters{{"STEPS", s.width}}; }},
    {kFloatAdd, "bits", "em_float_add",
     {[](CoreSize s) {
        return s.width <= 36 ? Phases{1.8, 1.89, 1.35, 1.35, 1.8, 0.9, 1.15, 2.25}
                             : Phases{2.3, 2.5, 1.75, 1.8, 1.9, 1.0, 1.3, 2.6};
      },
      [](CoreSize s) { return s.width / 32.0 * Resources{.lut = 450, .ff = 55}; }},
     [](CoreSize s) {
       if (s.width == 36) return TemplateParameters{{"FRACTION", 27}};
       return s.width == 32 ? TemplateParameters{} : TemplateParameters{{"EXPONENT", 11}, {"FRACTION", 52}};
     }},
    {kFloatMultiply, "bits", "em_float_multiply",
     {[](CoreSize) { return Join({Unpacking(), {kDspMultiplyNs, 1.4}, Packing()}); },
      [](CoreSize) { return Resources{.lut = 480, .ff = 70, .dsp = 2}; }}},
    {kFloatDivide, "bits", "em_float_divide",
     {[](CoreSize) { return Join({Unpacking(), Phases(26, StepNs(26)), {StepNs(24), TreeNs(24)}, Packing()}); },
      [](CoreSize) { return Resources{.lut = 1130, .ff = 75}; }}},
    {kFloatSqrt, "bits", "em_float_sqrt",
     {[](CoreSize) { return Join({Unpacking(), {1.15}, RootPhases(25), {1.85}}); },
      [](CoreSize) { return Resources{.lut = 530, .ff = 50}; }}},
    {kFloatWiden, "bits", "em_float_widen",
     {[](CoreSize) { return Join({Unpacking(), {1.25}}); }, [](CoreSize) { return Resources{.lut = 150, .ff = 40}; }}},
    {kFloatNarrow, "bits", "em_float_narrow",
     {[](CoreSize) { return Phases{1.8, 2.7, 1.8}; }, [](CoreSize) { return Resources{.lut = 245, .ff = 45}; }}},
    {kToFloat, "bits", "em_to_float",
     {[](CoreSize s) {
        return s.first == 32 ? Phases{1.35, 1.35, 0.9, 1.2, 1.85} : Phases{1.8, 1.45, 1.0, 1.25, 2.75};
      },
      [](CoreSize s) { return Resources{.lut = 4.5 * s.first, .ff = s.first + 12.0}; }},
     [](CoreSize s) { return TemplateParameters{{"WIDTH", s.first}, {"FRACTION", s.immediate}}; }},
}};
// clang-format on

}  // namespace

const CoreInfo& Info(CoreKind kind) { return kCoreTable.at(static_cast<size_t>(kind)); }

CoreSize SizeOf(std::span<const Core> cores, const Core& core) {
  CoreSize size{.width = core.width, .immediate = static_cast<int>(core.immediate)};
  for (const Tap& tap : core.operands) {
    size.first = cores[core.operands.front().core].width;
    size.last = cores[tap.core].width;
    size.last_is_constant = cores[tap.core].kind == kConstant;
    size.constants += size.last_is_constant ? 1 : 0;
  }
  return size;
}

}  // namespace edgemill::ir
