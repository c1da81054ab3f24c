#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "edgemill/ir/evaluate.h"
#include "edgemill/ir/reference/column.h"
#include "edgemill/ir/reference/overflow.h"
#include "edgemill/ir/reference/tolerance.h"

namespace edgemill::ir::reference {

// What every part of one interpretation shares.
struct Context {
  const Expressions& expressions;
  Tolerance tolerance;
  Grouping grouping;
  OverflowLog overflows;
};

// Evaluates expressions over a block of rows, one operation at a time.
class Evaluator {
 public:
  using LoadLeaf = std::function<void(const Node& leaf, Column& column)>;

  explicit Evaluator(Context& context, size_t capacity = kBlockRows) : context_(&context), capacity_(capacity) {}

  // Adds an expression of the given statement. All are added before any is evaluated.
  void Add(NodeId root, const SourceLine& statement, bool is_reduction = false);

  // Evaluates all that depends on scalars alone, for blocks of up to `rows`. `load` fills one row.
  void Prepare(size_t rows, const LoadLeaf& load);
  // Evaluates the rest.
  void Run(size_t rows, const LoadLeaf& load);

  const Column& operator[](NodeId root) const { return steps_[positions_.at(root)].column; }

 private:
  struct Step {
    const Node* node;
    ColumnOp op;
    std::array<size_t, 3> operands;  // Positions in steps_; the first stands in for those past the arity.
    bool is_scalar;
    Causes causes;
    Column column;
  };

  void Evaluate(Step& step, size_t rows, const LoadLeaf& load);

  Context* context_;
  size_t capacity_;
  std::vector<Step> steps_;
  std::map<NodeId, size_t> positions_;
  std::vector<uint8_t> wrapped_ = std::vector<uint8_t>(capacity_);
};

}  // namespace edgemill::ir::reference
