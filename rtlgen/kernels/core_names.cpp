#include "rtlgen/kernels/core_names.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "rtlgen/netlist/netlist.h"

namespace edgemill::rtlgen {
namespace {

constexpr size_t kLongestFieldName = 40;

class Stems {
 public:
  std::string Claim(const std::string& wanted) {
    int& uses = uses_[wanted];
    while (true) {
      std::string stem = ++uses == 1 ? wanted : fmt::format("{}_{}", wanted, uses);
      if (taken_.insert(stem).second) return stem;
    }
  }

 private:
  std::map<std::string, int> uses_;
  std::set<std::string> taken_;
};

std::string Join(std::string_view prefix, const std::string& field) {
  return Identifier(fmt::format("{}_{}", prefix, field.substr(0, kLongestFieldName)));
}

// What each node that some core was made for would like to be called.
std::map<ir::NodeId, std::string> NodeNames(const ir::TimedKernel& pipeline) {
  const ir::Kernel& kernel = pipeline.kernel;
  std::map<ir::NodeId, std::string> names;
  // The input field that leads to each core: that of its first operand that has one, preferring a choice's arms.
  std::vector<std::string> subjects(pipeline.cores.size());
  for (const ir::TimedPort& port : pipeline.inputs) {
    const ir::KernelInput& input = kernel.inputs[port.bus];
    subjects[port.tap.core] = input.fields[port.field].name;
    names.emplace(pipeline.cores[port.tap.core].origin, Join(input.name, subjects[port.tap.core]));
  }
  for (const ir::TimedPort& port : pipeline.outputs) {
    const ir::KernelOutput& output = kernel.outputs[port.bus];
    names.emplace(output.values[port.field], Join(output.name, output.fields[port.field].name));
  }
  for (ir::CoreId id = 0; id < pipeline.cores.size(); ++id) {
    const ir::Core& core = pipeline.cores[id];
    const size_t first = core.kind == ir::CoreKind::kSelect ? 1 : 0;
    for (size_t i = 0; i < core.operands.size() && subjects[id].empty(); ++i) {
      subjects[id] = subjects[core.operands[(first + i) % core.operands.size()].core];
    }
    if (core.kind == ir::CoreKind::kConstant) continue;
    names.emplace(core.origin, Join(ir::Name(kernel.expressions[core.origin].op), subjects[id]));
  }
  return names;
}

}  // namespace

std::vector<std::string> CoreNames(const ir::TimedKernel& pipeline) {
  Stems node_stems;
  std::map<ir::NodeId, std::string> node_names = NodeNames(pipeline);
  for (auto& [node, name] : node_names) name = node_stems.Claim(name);

  Stems core_stems;
  std::vector<std::string> names(pipeline.cores.size());
  for (ir::CoreId id = 0; id < names.size(); ++id) {
    const ir::Core& core = pipeline.cores[id];
    if (core.kind == ir::CoreKind::kConstant) continue;
    names[id] = core_stems.Claim(Join(node_names.at(core.origin), std::string(core.role)));
  }
  return names;
}

}  // namespace edgemill::rtlgen
