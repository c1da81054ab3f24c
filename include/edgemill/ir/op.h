#pragma once

#include <cstdint>

namespace edgemill::ir {

// Each has a row in ir/ops/op_table.cpp.
//
// "Numbers" are UInt, Int, Fixed and Float; "integers" are UInt and Int. Operands have the result's type unless noted.
// Integer and Fixed results wrap, unless the node is `checked`. Float results round to nearest even and keep
// subnormals; a NaN that an arithmetic operation or a cast returns is always the positive quiet one with no payload.
enum class Op : uint8_t {
  // Leaves. `index` and `element` are the node's fields.
  kConstant,          // Its bits are `index`.
  kParameter,         // Parameter `index`; for a list, its entry `element`, which is 0 past the end.
  kListSize,          // UInt<32>: the length of list parameter `index`.
  kVariable,          // Variable `index`.
  kVertexCount,       // UInt<32>.
  kEdgeCount,         // UInt<32>.
  kOwnId,             // The swept vertex.
  kOwnProperty,       // Its property `index`, as it stood when the sweep began.
  kNeighborId,        // The edge's other end.
  kNeighborProperty,  // That vertex's property `index`, as it stood when the sweep began.
  kWeight,            // The edge's weight. In an intersection, `element` is the Side that says which edge.
  kEdgeProperty,      // The same edge's property `index`, as it stood when the sweep began.
  kCommonId,          // In an intersection only: the neighbour that both ends have.
  kCommonProperty,    // That vertex's property `index`.
  kReduced,           // Field `element` of the sweep's edge reduction `index`.
  kLeft,              // Field `index` of a reducer's first operand.
  kRight,             // Field `index` of a reducer's second operand.
  kPort,              // In a kernel only: field `element` of input port `index`.

  // Numbers.
  kAdd,
  kSubtract,
  kMultiply,   // Fixed: the exact product, rounded down.
  kDivide,     // Toward zero, for Fixed too. Other than Float, x / 0 is the largest value, or the smallest if x < 0.
  kRemainder,  // Not Float. Takes the dividend's sign; x % 0 is x.
  kNegate,     // Float: flips the sign bit, of a NaN too.
  kAbs,        // Float: clears the sign bit, of a NaN too.
  kSqrt,       // Other than Float: rounded down, and 0 for a negative operand.
  kMin,        // Vertices too. Float: NaN if either is; -0 is below +0.
  kMax,
  kSaturatingAdd,  // Not Float. The exact result, clamped to the type.
  kSaturatingSubtract,
  kSaturatingMultiply,

  // Bool and integers.
  kAnd,
  kOr,
  kXor,
  kNot,

  // Integers and Fixed, by any UInt. A distance of the width or more shifts everything out; right shifts keep the sign.
  kShiftLeft,
  kShiftRight,

  // Two operands of any one type, giving Bool. Floats compare as in IEEE 754: false with a NaN, and -0 equals +0.
  kEqual,
  kLess,
  kLessEqual,

  kSelect,  // Bool ? second : third.

  // Between numbers and from Bool. Dropped fraction bits of a Fixed round down and high bits wrap. From Float: toward
  // zero, clamped, and 0 for NaN.
  kCast,
  kSaturatingCast,  // As kCast, but clamped where that would wrap.
  kReinterpret,     // The same bits, as any type of the same width.
  kConcat,          // Any two types, the first above the second, giving a UInt of their joint width.
  kSlice,           // Of any type: the result's bits, as a UInt, from bit `index` up.
  kPopCount,        // Of an integer, giving UInt<bit_width(N)>.
  kHash,  // Of any type, giving UInt<32>: MurmurHash3's 32-bit finaliser f, as f(low ^ f(high)) of the 32-bit halves.

  // Of an integer, giving UInt<bit_width(N)>, and N for zero.
  kLeadingZeros,
  kTrailingZeros,

  // Float. The bits that ir/floats/elementary.h computes, which are within 0.7 units in the last place.
  kExp,
  kLog,

  kEnd  // Counts the others.
};

}  // namespace edgemill::ir
