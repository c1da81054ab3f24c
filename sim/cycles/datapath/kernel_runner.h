#pragma once

#include <initializer_list>
#include <span>
#include <vector>

#include "ir/evaluate.h"
#include "rtlgen/lowering/engine_kernels.h"

namespace edgemill::sim::cycles {

// Values by field, and then by row.
using Table = std::vector<std::vector<ir::Bits>>;

// A table whose rows all hold `row`.
Table Repeated(std::span<const ir::Bits> row, size_t rows);
inline Table Zeros(size_t fields, size_t rows) { return Repeated(std::vector<ir::Bits>(fields), rows); }

// Evaluates one of a design's kernels over many rows at once.
class KernelRunner {
 public:
  KernelRunner(const ir::Dataflow& design, rtlgen::KernelRole role, size_t most_rows);

  // Takes the held inputs, which come first. Works out all that they decide, and leaves out the other tasks' arms.
  void Hold(std::initializer_list<std::span<const ir::Bits>> held);

  void Feed(size_t input, size_t field, const ir::Bits* column) {
    if (ports_[input][field]) columns_[*ports_[input][field]] = column;
  }
  void Feed(size_t input, const Table& table, size_t first_row = 0);
  void Run(size_t rows);
  const ir::Bits* Output(size_t output, size_t field) const {
    return columns_[same_as_[Index(kernel.outputs[output].values[field])]];
  }

  const ir::Kernel& kernel;

 private:
  struct Step {
    const ir::ColumnOp* op;
    std::array<size_t, 3> operands;
    ir::Bits* results;
  };

  std::array<size_t, 3> OperandsOf(size_t node) const;
  void Decide(size_t node, std::span<const std::span<const ir::Bits>> held);
  ir::Bits* StorageOf(size_t node) { return &storage_[node * most_rows_]; }

  const size_t most_rows_;
  const std::vector<ir::Node>& nodes_ = kernel.expressions.Nodes();
  std::vector<std::vector<std::optional<size_t>>> ports_;
  std::vector<Step> steps_;
  std::vector<ir::Bits> storage_;
  std::vector<uint8_t> wrapped_;

  // By node.
  std::vector<ir::ColumnOp> ops_;
  std::vector<size_t> same_as_;  // Another, for a Select that the held inputs decide.
  std::vector<bool> is_scalar_, is_live_;
  std::vector<const ir::Bits*> columns_;
};

}  // namespace edgemill::sim::cycles
