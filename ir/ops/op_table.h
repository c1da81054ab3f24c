#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "edgemill/ir/op.h"
#include "edgemill/ir/type.h"

namespace edgemill::ir {

class CoreBuilder;
struct Columns;
struct Operands;

// All that a node fixes about its operation: the types of its result and its operands, and its `index`.
struct Typing {
  Type result;
  Type first;
  Type second;
  Type third;
  uint64_t index = 0;

  auto operator<=>(const Typing&) const = default;
};

// Computes whole columns, and returns whether any exact result did not fit.
using Meaning = bool(const Typing& types, const Columns& columns);
// Builds cores, and returns the one that gives the result. The operation's delay and cost are theirs.
using Expansion = size_t(CoreBuilder& cores, const Operands& in);

// One row of the table of operations.
struct OpInfo {
  // How many operands there are, and how their types and the result's must be related.
  struct Shape {
    int arity = 0;
    bool (*suits)(const Typing&) = [](const Typing&) { return true; };
  };

  struct Form {
    Meaning* meaning = nullptr;
    Expansion* cores = nullptr;
  };

  // Each implies those before it: the operands commute bit for bit; the interpreter may fold a reduction's terms by it;
  // and x op x is x.
  enum class Law : uint8_t { kNone, kCommutes, kAccumulates, kIdempotent };
  enum class Value : uint8_t { kNone, kZero, kOne, kAllOnes, kSmallest, kLargest };
  struct Algebra {
    Law law = Law::kNone;
    // On any type but Float: the right operand that leaves the left one as it is, and the one that is the result.
    Value neutral = Value::kNone;
    Value absorbing = Value::kNone;
  };

  // What an error calls a result beyond its type, and what it offers instead. Empty if there can be none.
  struct Overflow {
    std::string_view noun;
    std::string_view remedy;
  };

  Op op{};
  std::string_view name;  // In saved IR and in the names of signals.
  Shape shape;
  bool (*takes)(Type first) = [](Type) { return true; };
  std::string_view spelling;  // In a user's program.
  Form on_bits;
  std::optional<Form> on_floats;  // Used instead if the first operand or the result is a Float.
  Algebra algebra;
  Overflow overflow;
  bool scales = false;  // Its exact result may have more fraction bits than its operands, so that even a Fixed rounds.

  const Form& FormFor(const Typing& types) const {
    return on_floats && (types.first.kind == Kind::kFloat || types.result.kind == Kind::kFloat) ? *on_floats : on_bits;
  }
};

constexpr int kOpCount = static_cast<int>(Op::kEnd);
extern const std::array<OpInfo, kOpCount> kOpTable;

inline const OpInfo& Info(Op op) { return kOpTable.at(static_cast<size_t>(op)); }
inline std::string_view Name(Op op) { return Info(op).name; }
inline int Arity(Op op) { return Info(op).shape.arity; }
inline bool IsCommutative(Op op) { return Info(op).algebra.law >= OpInfo::Law::kCommutes; }
inline bool CanOverflow(Op op) { return !Info(op).overflow.noun.empty(); }

// A leaf that is the same for every vertex and edge.
constexpr bool IsScalarLeaf(Op op) { return op <= Op::kEdgeCount; }

}  // namespace edgemill::ir
