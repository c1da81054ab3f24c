#include "rtlgen/wiring/channel_wiring.h"

#include <fmt/core.h>

namespace edgemill::rtlgen {
using namespace ir;

void ChannelWiring::Send(const Output& from, Inputs to) const {
  for (const Input& input : to) assembly_.Drive(input, from, registers_);
}

void ChannelWiring::Join(const Output& from, Inputs to) const {
  for (const Input& input : to) assembly_.Drive(input, from);
}

void ChannelWiring::Give(Argument::Role role, int bits, Inputs to, uint32_t index) const {
  Send(port_.Given({role, index, 0, role > Argument::Role::kBlockCount ? number_ : 0}, bits), to);
}

std::vector<Input> ChannelWiring::InputsNamed(std::string_view name) const {
  std::vector<Input> inputs;
  for (uint32_t index = 0; index < design_.nodes.size(); ++index) {
    const DataflowNode& node = design_.nodes[index];
    const auto port = std::ranges::find(node.ports, name, &ir::Port::name);
    if (node.pipeline == number_ && port != node.ports.end())
      inputs.push_back({{index, static_cast<uint32_t>(port - node.ports.begin())}});
  }
  return inputs;
}

Fanout ChannelWiring::AddTree(uint32_t die, const std::string& signal, const Record& users, uint32_t count,
                              uint32_t loads) const {
  const FanoutTree tree = PlanFanoutTree(design_.schedule, count, loads);
  if (number_ == 0) {
    const std::string verdict =
        tree.levels > 0
            ? fmt::format("replicated for {} users by a tree of {} registers, {} deep", count, tree.nodes, tree.levels)
        : count == 1 ? "not replicated, as it has one user"
                     : fmt::format("not replicated, as its loads come to about {}", count * loads);
    design_.remarks.push_back({{}, "fanout-trees", signal + ": " + verdict});
  }
  return site_.On(die).Add<Fanout>(signal + "_tree", tree, users);
}

void ChannelWiring::Reset() const {
  constexpr uint32_t kLoadsInModule = 16;
  const std::vector<Input> inputs = InputsNamed("reset");
  Record leaves;
  for (const Input& input : inputs) leaves.push_back({design_.nodes[input.node].module});
  const Fanout tree = AddTree(site_.die, "reset", leaves, static_cast<uint32_t>(leaves.size()), kLoadsInModule);
  Send(controller_.engine_reset, {tree.data});
  for (uint32_t leaf = 0; leaf < inputs.size(); ++leaf) Join(BitOf(tree.copies, leaf), {inputs[leaf]});
  for (const Input& input : InputsNamed("bus_reset")) Send({Output::Kind::kHostReset}, {input});
}

void ChannelWiring::Hold(const char* signal, const LaneKernel& lane, int lanes, Input held,
                         std::initializer_list<Output> flags) const {
  const Fanout tree = AddTree(design_.nodes[held.node].die, signal,
                              {{"", BusWidth(lane.kernel.inputs[0].fields), lanes}}, lanes, HeldLoads(lane.kernel));
  Tell(State::kTask, {tree.data});
  for (const Output& flag : flags) Join(flag, {tree.data});
  for (const Node& leaf : lane.held) {
    Send(leaf.op == Op::kVariable ? controller_.State({State::kVariable, static_cast<uint32_t>(leaf.index)})
                                  : port_.Given(ArgumentOf(leaf), leaf.type.bits),
         {tree.data});
  }
  Join(tree.copies, {held});
}

}  // namespace edgemill::rtlgen
