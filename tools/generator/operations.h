#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "edgemill/ir/op.h"
#include "edgemill/ir/type.h"

namespace edgemill::generator {

// How an operation's operand and result types are related.
enum class Shape : uint8_t {
  kUnary,
  kBinary,
  kShift,
  kCompare,
  kSelect,
  kCast,
  kReinterpret,
  kConcat,
  kSlice,
  kBitCount,
  kHash
};

struct Operation {
  std::string_view name;  // In configurations, and of its function in plain C++.
  Shape shape;
  unsigned kinds;             // A bit for each ir::Kind that it takes.
  std::string_view spelling;  // In the DSL.
  ir::Op op;
};

std::span<const Operation> Operations();
const Operation& FindOperation(std::string_view name);

struct Signature {
  ir::Type result;
  std::vector<ir::Type> operands;
};

// Every way to apply the operation among these types.
std::vector<Signature> Signatures(const Operation& operation, const std::vector<ir::Type>& types);

}  // namespace edgemill::generator
