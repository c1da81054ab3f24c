#include "rtlgen/lowering/reduction_slots.h"

#include <fmt/core.h>

#include <algorithm>

#include "ir/walk.h"

namespace edgemill::rtlgen {
using namespace ir;

std::vector<NodeId> PortLeaves(Kernel& kernel, uint32_t input) {
  std::vector<NodeId> leaves;
  for (const Field& field : kernel.inputs[input].fields) {
    leaves.push_back(kernel.expressions.Leaf(Op::kPort, field.type, input, static_cast<uint32_t>(leaves.size())));
  }
  return leaves;
}

std::vector<uint32_t> ReductionSlots::Allocate(const std::vector<Reducer>& reducers) {
  std::vector<uint32_t> taken;
  std::vector<Slot> free = slots_;
  for (Reducer reducer : reducers) {
    // Interning makes equal functions the same nodes.
    for (NodeId& root : reducer.combine) root = functions_.Import(source_, root);
    const auto shared = std::ranges::find(free, reducer, &Slot::reducer);
    if (shared == free.end()) {
      taken.push_back(static_cast<uint32_t>(narrow_.size()));
      AddSlot(reducer);
    } else {
      taken.push_back(shared->first_field);
      free.erase(shared);
    }
  }
  return taken;
}

void ReductionSlots::AddSlot(const Reducer& reducer) {
  slots_.push_back({reducer, static_cast<uint32_t>(narrow_.size())});
  for (size_t field = 0; field < reducer.combine.size(); ++field) {
    const Node& root = functions_[reducer.combine[field]];
    const std::string name = fmt::format("{}{}", root.op == Op::kAdd ? "sum" : Name(root.op), narrow_.size());
    narrow_.push_back({name, root.type});
    const bool widens = IsFloatSum(functions_, reducer) && reducer.identity[field] == 0;
    wide_.push_back({name, widens ? sum_type_ : root.type});
    identity_.push_back(reducer.identity[field]);
  }
}

std::vector<SizedBits> ReductionSlots::Identity(Form form) const {
  std::vector<SizedBits> packed;
  for (size_t field = 0; field < identity_.size(); ++field)
    packed.push_back({Fields(form)[field].type.bits, identity_[field]});
  if (packed.empty()) packed.emplace_back();
  return packed;
}

std::vector<NodeId> ReductionSlots::Combine(Form form, Expressions& nodes, const std::vector<NodeId>& left,
                                            const std::vector<NodeId>& right) const {
  std::vector<NodeId> results;
  for (const Slot& slot : slots_) {
    for (const NodeId root : slot.reducer.combine) {
      const size_t field = results.size();
      const Type type = Fields(form)[field].type;
      if (type != narrow_[field].type) {
        results.push_back(nodes.Apply(Op::kAdd, type, {left[field], right[field]}, functions_[root].where));
        continue;
      }
      results.push_back(nodes.Import(functions_, root, [&](const Node& leaf) {
        return (leaf.op == Op::kLeft ? left : right)[slot.first_field + leaf.index];
      }));
    }
  }
  return results;
}

NodeId ReductionSlots::Convert(Form form, Expressions& nodes, uint32_t field, NodeId value) const {
  const Type type = Fields(form)[field].type;
  return nodes[value].type == type ? value : nodes.Apply(Op::kCast, type, {value});
}

Kernel ReductionSlots::CombineKernel(std::string name, Form form) const {
  Kernel kernel{std::move(name), {{"left", Fields(form)}, {"right", Fields(form)}}};
  const std::vector<NodeId> left = PortLeaves(kernel, 0);
  kernel.outputs.push_back({"result", Fields(form), Combine(form, kernel.expressions, left, PortLeaves(kernel, 1))});
  return kernel;
}

Kernel ReductionSlots::ConvertKernel(std::string name, Form to) const {
  Kernel kernel{std::move(name), {{"value", Fields(to == Form::kWide ? Form::kNarrow : Form::kWide)}}};
  std::vector<NodeId> values = PortLeaves(kernel, 0);
  for (uint32_t field = 0; field < values.size(); ++field)
    values[field] = Convert(to, kernel.expressions, field, values[field]);
  kernel.outputs.push_back({"result", Fields(to), values});
  return kernel;
}

}  // namespace edgemill::rtlgen
