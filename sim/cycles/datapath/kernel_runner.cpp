#include "sim/cycles/datapath/kernel_runner.h"

#include <algorithm>

namespace edgemill::sim::cycles {

Table Repeated(std::span<const ir::Bits> row, size_t rows) {
  Table table;
  for (const ir::Bits value : row) table.emplace_back(rows, value);
  return table;
}

KernelRunner::KernelRunner(const ir::Dataflow& design, rtlgen::KernelRole role, size_t most_rows)
    : kernel(KernelOf(design, role).kernel),
      most_rows_(most_rows),
      storage_(nodes_.size() * most_rows),
      wrapped_(most_rows),
      same_as_(nodes_.size()),
      is_scalar_(nodes_.size()),
      columns_(nodes_.size()) {
  for (const ir::KernelInput& input : kernel.inputs) ports_.emplace_back(input.fields.size());
  for (const ir::Node& node : nodes_) {
    if (node.op == ir::Op::kPort) ports_[node.index][node.element] = ops_.size();
    ops_.emplace_back(kernel.expressions, node);
  }
  Hold({});
}

// The first stands in for those past the arity.
std::array<size_t, 3> KernelRunner::OperandsOf(size_t node) const {
  const std::span<const ir::NodeId> operands = nodes_[node].Operands();
  const auto at = [&](size_t i) { return same_as_[Index(operands[i < operands.size() ? i : 0])]; };
  return {at(0), at(1), at(2)};
}

void KernelRunner::Decide(size_t node, std::span<const std::span<const ir::Bits>> held) {
  const ir::Node& it = nodes_[node];
  same_as_[node] = node;
  columns_[node] = StorageOf(node);
  if (it.Operands().empty()) {
    is_scalar_[node] = it.op == ir::Op::kConstant || it.index < held.size();
    if (is_scalar_[node])
      *StorageOf(node) = it.op == ir::Op::kConstant ? it.index : held[it.index][it.element] & ir::Mask(it.type.bits);
    return;
  }
  const auto [a, b, c] = OperandsOf(node);
  is_scalar_[node] = is_scalar_[a] && is_scalar_[b] && is_scalar_[c];
  if (it.op == ir::Op::kSelect && is_scalar_[a]) {
    same_as_[node] = *columns_[a] != 0 ? b : c;
  } else if (is_scalar_[node]) {
    ops_[node].Map({columns_[a], columns_[b], columns_[c]}, {StorageOf(node), 1}, wrapped_.data());
  }
}

void KernelRunner::Hold(std::initializer_list<std::span<const ir::Bits>> held) {
  for (size_t node = 0; node < nodes_.size(); ++node) Decide(node, held);
  is_live_.assign(nodes_.size(), false);
  for (const ir::KernelOutput& output : kernel.outputs) {
    for (const ir::NodeId value : output.values) is_live_[same_as_[Index(value)]] = true;
  }
  steps_.clear();
  for (size_t node = nodes_.size(); node-- > 0;) {
    if (!is_live_[node]) continue;
    if (is_scalar_[node]) {
      std::fill_n(StorageOf(node), most_rows_, *StorageOf(node));
    } else if (!nodes_[node].Operands().empty()) {
      for (const size_t operand : steps_.emplace_back(&ops_[node], OperandsOf(node), StorageOf(node)).operands)
        is_live_[operand] = true;
    }
  }
  std::ranges::reverse(steps_);
}

void KernelRunner::Feed(size_t input, const Table& table, size_t first_row) {
  for (size_t field = 0; field < ports_[input].size(); ++field) Feed(input, field, &table[field][first_row]);
}

void KernelRunner::Run(size_t rows) {
  for (const auto& [op, operands, results] : steps_)
    op->Map({columns_[operands[0]], columns_[operands[1]], columns_[operands[2]]}, {results, rows}, wrapped_.data());
}

}  // namespace edgemill::sim::cycles
