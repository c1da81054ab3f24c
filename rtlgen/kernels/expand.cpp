#include "rtlgen/kernels/expand.h"

#include "edgemill/support/error.h"
#include "ir/cores/core_builder.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

void CheckField(const Kernel& kernel, const Bus& bus, size_t field, const Node& node) {
  if (field >= bus.size() || bus[field].type.bits != node.type.bits) {
    throw InternalError("kernel " + kernel.name + ": a bus has no field " + std::to_string(field) + " of type " +
                        ToString(node.type));
  }
}

std::vector<NodeId> Roots(const Kernel& kernel) {
  std::vector<NodeId> roots;
  for (const KernelOutput& output : kernel.outputs) {
    if (output.values.size() != output.fields.size()) {
      throw InternalError("kernel " + kernel.name + ": output " + output.name + " needs one value for each field");
    }
    for (size_t field = 0; field < output.values.size(); ++field) {
      CheckField(kernel, output.fields, field, kernel.expressions[output.values[field]]);
      roots.push_back(output.values[field]);
    }
  }
  return roots;
}

CoreId ExpandLeaf(CoreBuilder& cores, const Kernel& kernel, const Node& node) {
  if (node.op == Op::kConstant) return cores.Constant(node.type.bits, node.index);
  if (node.op != Op::kPort || node.index >= kernel.inputs.size()) {
    throw InternalError("kernel " + kernel.name + " reads a " + std::string(Name(node.op)) + " that it does not have");
  }
  CheckField(kernel, kernel.inputs[node.index].fields, node.element, node);
  // The immediate only keeps different fields apart.
  return cores.Make(CoreKind::kInput, node.type.bits, {}, WideBits{node.index} << 32 | node.element);
}

CoreId ExpandNode(CoreBuilder& cores, const TimedKernel& pipeline, const Node& node) {
  if (Arity(node.op) == 0) return ExpandLeaf(cores, pipeline.kernel, node);
  std::array<CoreId, 3> operands{};
  for (int i = 0; i < Arity(node.op); ++i) operands[i] = pipeline.core_of_node[Index(node.operands[i])].value();
  return cores.Expand(pipeline.kernel.expressions, node, operands);
}

void KeepLiveCores(TimedKernel& pipeline, std::vector<Core> cores, std::span<const NodeId> roots) {
  std::set<CoreId> results;
  for (const NodeId root : roots) results.insert(*pipeline.core_of_node[Index(root)]);
  std::vector<std::optional<CoreId>> renumbered(cores.size());
  for (const CoreId id : LiveCores(cores, results)) {
    for (Tap& operand : cores[id].operands) operand.core = *renumbered[operand.core];
    renumbered[id] = pipeline.cores.size();
    pipeline.cores.push_back(std::move(cores[id]));
  }
  for (std::optional<CoreId>& core : pipeline.core_of_node) {
    if (core) core = renumbered[*core];
  }
}

void Connect(TimedKernel& pipeline) {
  const Kernel& kernel = pipeline.kernel;
  for (CoreId id = 0; id < pipeline.cores.size(); ++id) {
    Core& core = pipeline.cores[id];
    bool fixed = true;
    if (core.kind == CoreKind::kInput) {
      const Node& node = kernel.expressions[core.origin];
      pipeline.inputs.push_back({node.index, node.element, {id}});
      fixed = kernel.inputs[node.index].held;
    }
    for (const Tap& tap : core.operands) {
      Core& operand = pipeline.cores[tap.core];
      if (operand.readers.empty() || operand.readers.back() != id) operand.readers.push_back(id);
      fixed = fixed && operand.buffer.kind == Buffer::Kind::kFixed;
    }
    core.buffer.kind = fixed ? Buffer::Kind::kFixed : Buffer::Kind::kStreaming;
  }
  for (size_t bus = 0; bus < kernel.outputs.size(); ++bus) {
    const std::vector<NodeId>& values = kernel.outputs[bus].values;
    for (size_t field = 0; field < values.size(); ++field) {
      pipeline.outputs.push_back({bus, field, {*pipeline.core_of_node[Index(values[field])]}});
    }
  }
}

}  // namespace

TimedKernel ExpandKernel(const Kernel& kernel) {
  TimedKernel pipeline{.kernel = kernel};
  pipeline.core_of_node.resize(kernel.expressions.Nodes().size());
  const std::vector<NodeId> roots = Roots(kernel);
  CoreBuilder cores;
  for (const NodeId id : kernel.expressions.Cone(roots)) {
    cores.BeginNode(id);
    pipeline.core_of_node[Index(id)] = cores.Call("", ExpandNode(cores, pipeline, kernel.expressions[id]));
  }
  KeepLiveCores(pipeline, cores.Take(), roots);
  Connect(pipeline);
  return pipeline;
}

}  // namespace edgemill::rtlgen
