#include "reference/evaluator.h"

#include "reference/slack.h"

namespace edgemill::reference {
using namespace ir;

void Evaluator::Add(NodeId root, const SourceLine& statement, bool is_reduction) {
  const Expressions& expressions = context_->expressions;
  for (const NodeId id : expressions.Cone({&root, 1})) {
    if (!positions_.emplace(id, steps_.size()).second) continue;
    const Node& node = expressions[id];
    Step step{&node,
              ColumnOp(expressions, node),
              {},
              Arity(node.op) > 0 || IsScalarLeaf(node.op),
              context_->overflows.Register(node, statement, is_reduction),
              Column(capacity_)};
    for (int i = 0; i < 3 && Arity(node.op) > 0; ++i) {
      step.operands[i] = positions_.at(node.operands[i < Arity(node.op) ? i : 0]);
      step.is_scalar &= steps_[step.operands[i]].is_scalar;
    }
    steps_.push_back(std::move(step));
  }
}

void Evaluator::Prepare(size_t rows, const LoadLeaf& load) {
  for (Step& step : steps_) {
    if (!step.is_scalar) continue;
    Evaluate(step, 1, load);
    Column& column = step.column;
    column.Fill(std::clamp<size_t>(rows, 1, capacity_), column.bits[0], column.slack[0], column.blame[0]);
  }
}

void Evaluator::Run(size_t rows, const LoadLeaf& load) {
  for (Step& step : steps_) {
    if (!step.is_scalar) Evaluate(step, rows, load);
  }
}

void Evaluator::Evaluate(Step& step, size_t rows, const LoadLeaf& load) {
  const Node& node = *step.node;
  Column& result = step.column;
  if (node.op == Op::kConstant) return result.Fill(rows, node.index);
  if (Arity(node.op) == 0) return load(node, result);
  const std::array<const Column*, 3> operands{&steps_[step.operands[0]].column, &steps_[step.operands[1]].column,
                                              &steps_[step.operands[2]].column};
  const bool wrapped = step.op.Map({operands[0]->bits.data(), operands[1]->bits.data(), operands[2]->bits.data()},
                                   {result.bits.data(), rows}, wrapped_.data());
  PropagateSlack(context_->expressions, node, operands, rows, context_->tolerance, result);
  PropagateBlame(context_->expressions, node, step.causes, operands, wrapped ? wrapped_.data() : nullptr, rows, result);
}

}  // namespace edgemill::reference
