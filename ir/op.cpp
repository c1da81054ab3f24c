#include "edgemill/ir/op.h"

#include <array>

namespace edgemill::ir {

std::string_view Name(Op op) {
  // clang-format off
  static constexpr auto kNames = std::to_array<std::string_view>({
      "constant", "parameter", "list_size", "variable", "vertex_count", "edge_count", "own_id", "own_property",
      "neighbor_id", "neighbor_property", "weight", "reduced", "left", "right", "port",
      "add", "subtract", "multiply", "divide", "remainder", "negate", "abs", "sqrt", "min", "max",
      "saturating_add", "saturating_subtract", "saturating_multiply",
      "and", "or", "xor", "not", "shift_left", "shift_right", "equal", "less", "less_equal", "select",
      "cast", "saturating_cast", "reinterpret", "concat", "slice", "pop_count", "hash"});
  // clang-format on
  static_assert(kNames.size() == kOpCount);
  return kNames.at(static_cast<size_t>(op));
}

}  // namespace edgemill::ir
