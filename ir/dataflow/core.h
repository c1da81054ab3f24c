#pragma once

#include <string_view>
#include <vector>

#include "ir/expression.h"

namespace edgemill::ir {

// Exact products and dividends take twice the bits of any type.
__extension__ using WideBits = unsigned __int128;

constexpr WideBits WideMask(int bits) { return bits >= 128 ? ~WideBits{0} : (WideBits{1} << bits) - 1; }

// An operation on plain bits. Operands have the result's width unless noted. Each has a row in
// ir/cores/core_table.cpp.
enum class CoreKind : uint8_t {
  kConstant,  // Its bits are `immediate`.
  kInput,     // A field of an input port.

  // Wiring, which takes no time.
  kSlice,      // From bit `immediate` up.
  kConcat,     // The first above the second.
  kReplicate,  // Of one bit.

  // Combinational logic.
  kNot,
  kAnd,
  kOr,
  kXor,
  kSelect,
  kAdd,
  kSubtract,
  kShiftLeft,
  kShiftRight,
  kShiftRightSigned,
  kAny,  // Whether any bit is set. This and the comparisons give one bit.
  kEqual,
  kLess,
  kLessSigned,
  kLessEqual,
  kLessEqualSigned,

  // Arithmetic units: templates of several phases, with registers at some of the boundaries.
  kMultiply,   // Of unsigned operands that fit one DSP block and are no wider than the result.
  kQuotient,   // Unsigned, as wide as the dividend; unspecified for a zero divisor.
  kRemainder,  // Unsigned, as wide as the divisor; the dividend for a zero divisor that is no narrower.
  kRoot,       // Of an unsigned operand twice as wide.
  kFloatAdd,
  kFloatMultiply,
  kFloatDivide,
  kFloatSqrt,
  kFloatWiden,
  kFloatNarrow,
  kToFloat,  // Of a magnitude with `immediate` fraction bits, and a sign bit.

  kEnd  // Counts the others.
};

constexpr bool IsWiring(CoreKind kind) { return kind >= CoreKind::kSlice && kind <= CoreKind::kReplicate; }
constexpr bool IsUnit(CoreKind kind) { return kind >= CoreKind::kMultiply; }

// A place in the list of cores.
using CoreId = size_t;

// A core's result, `delay` registers into its buffer.
struct Tap {
  CoreId core = 0;
  int delay = 0;
};

// Holds a core's result for all its readers.
struct Buffer {
  // A streaming buffer is a chain of one-cycle cells. A fixed one holds a value that is the same for every item: a
  // constant, with no cell, or a function of held inputs, with one cell for readers in any later cycle.
  enum class Kind : uint8_t { kStreaming, kFixed };

  static constexpr int kLongestRun = 2;  // Of separate registers between taps; a longer one is a delay line.

  Kind kind = Kind::kStreaming;
  std::vector<int> taps;  // The delays above zero at which it is read, ascending.
};

struct Core {
  CoreKind kind = CoreKind::kConstant;
  int width = 1;
  std::vector<Tap> operands;
  WideBits immediate = 0;
  NodeId origin{};        // The kernel's node that it was made for.
  std::string_view role;  // Its part in that node; empty if it gives the node's value.

  // The schedule. Cycles count from the one in which an item enters.
  int start = 0;
  int finish = 0;
  std::vector<bool> cuts;  // For each boundary between a unit's phases, whether it is registered.
  Buffer buffer;
  std::vector<CoreId> readers;
};

}  // namespace edgemill::ir
