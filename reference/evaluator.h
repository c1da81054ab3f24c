#pragma once

#include <functional>
#include <map>
#include <vector>

#include "ir/evaluate.h"
#include "reference/column.h"
#include "reference/overflow.h"
#include "reference/tolerance.h"

namespace edgemill::reference {

// What every part of one interpretation shares.
struct Context {
  const ir::Expressions& expressions;
  Tolerance tolerance;
  Grouping grouping;
  OverflowLog overflows;
};

// Evaluates expressions over a block of rows, one operation at a time.
class Evaluator {
 public:
  using LoadLeaf = std::function<void(const ir::Node& leaf, Column& column)>;

  explicit Evaluator(Context& context, size_t capacity = kBlockRows) : context_(&context), capacity_(capacity) {}

  // Adds an expression of the given statement. All are added before any is evaluated.
  void Add(ir::NodeId root, const ir::SourceLine& statement, bool is_reduction = false);

  // Evaluates all that depends on scalars alone, for blocks of up to `rows`. `load` fills one row.
  void Prepare(size_t rows, const LoadLeaf& load);
  // Evaluates the rest.
  void Run(size_t rows, const LoadLeaf& load);

  const Column& operator[](ir::NodeId root) const { return steps_[positions_.at(root)].column; }
  bool IsScalar(ir::NodeId id) const { return steps_[positions_.at(id)].is_scalar; }
  // Whether no value that was last evaluated can have slack.
  bool IsExact() const {
    return std::ranges::none_of(steps_, [](const Step& step) { return step.column.inexact; });
  }

 private:
  struct Step {
    const ir::Node* node;
    ir::ColumnOp op;
    std::array<size_t, 3> operands;  // Positions in steps_; the first stands in for those past the arity.
    bool is_scalar;
    Causes causes;
    Column column;
  };

  void Evaluate(Step& step, size_t rows, const LoadLeaf& load);

  Context* context_;
  size_t capacity_;
  std::vector<Step> steps_;
  std::map<ir::NodeId, size_t> positions_;
  std::vector<uint8_t> wrapped_ = std::vector<uint8_t>(capacity_);
};

}  // namespace edgemill::reference
