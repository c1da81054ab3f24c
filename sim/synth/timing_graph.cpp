#include "sim/synth/timing_graph.h"

#include <fmt/core.h>

#include "edgemill/support/error.h"
#include "rtlgen/netlist/axi_ports.h"

namespace edgemill::sim {

TimingGraph::TimingGraph(std::istream& flat_blif, const Hierarchy& hierarchy) : resources_(hierarchy.Scopes().size()) {
  ReadBlif(flat_blif, [&](BlifWords words, std::string_view cell_name) {
    if (words[0] == ".subckt") AddCell(words, hierarchy.Locate(cell_name).scope);
    if (words[0] == ".names" && words.size() == 3) AddAlias(words[1], words[2]);
  });
  Propagate();
  for (uint32_t index = 0; index < nets_.size(); ++index) {
    if (nets_[index].loads == 0 && nets_[index].driver != kNone) endpoints_.push_back({index, nets_[index].driver});
  }
}

uint32_t TimingGraph::NetNamed(std::string_view name) {
  if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
  auto* kept = static_cast<char*>(arena_.allocate(name.size(), 1));
  name.copy(kept, name.size());
  nets_.push_back({.name = {kept, name.size()}});
  return by_name_[nets_.back().name] = static_cast<uint32_t>(nets_.size() - 1);
}

const CellType& TimingGraph::Connect(BlifWords words) {
  auto found = primitives_.find(words[1]);
  if (found == primitives_.end()) found = primitives_.emplace(words[1], Primitive{DescribeCell(words[1])}).first;
  auto& [type, pins] = found->second;

  inputs_.clear();
  outputs_.clear();
  on_port_clock_ = false;
  for (const std::string_view binding : words.subspan(2)) {
    const std::string_view pin_name = binding.substr(0, binding.find('='));
    const std::string_view net = binding.substr(pin_name.size() + 1);
    if (net == "$true" || net == "$false" || net == "$undef") continue;
    auto pin = pins.find(pin_name);
    if (pin == pins.end()) pin = pins.emplace(pin_name, DescribePin(type.kind, pin_name)).first;
    on_port_clock_ |= pin->second.is_clock && net == rtlgen::kPortClock;
    if (!pin->second.is_clock) (pin->second.is_output ? outputs_ : inputs_).push_back({&pin->second, NetNamed(net)});
  }
  return type;
}

void TimingGraph::AddCell(BlifWords words, uint32_t scope) {
  const CellType& type = Connect(words);
  resources_[scope] += type.resources;
  for (const Connection& output : outputs_) {
    Net& net = nets_[output.net];
    net.driver = scope;
    net.arrival_ns = type.launch_ns;
    net.first_arc = static_cast<uint32_t>(arcs_.size());
    for (Connection& input : inputs_) {
      const std::optional<int> delay = ArcPicoseconds(type.kind, *input.pin, *output.pin);
      if (!delay) continue;
      arcs_.push_back({input.net, *delay});
      input.reaches_output = true;
    }
    net.arc_count = static_cast<uint32_t>(arcs_.size()) - net.first_arc;
  }
  for (const Connection& input : inputs_) {
    ++nets_[input.net].loads;
    if (!input.reaches_output) endpoints_.push_back({input.net, scope, on_port_clock_});
  }
}

void TimingGraph::AddAlias(std::string_view from, std::string_view to) {
  Net& net = nets_[NetNamed(to)];
  net.driver = 0;
  net.first_arc = static_cast<uint32_t>(arcs_.size());
  net.arc_count = 1;
  arcs_.push_back({NetNamed(from), 0});
}

// Depth first, on a stack of its own: a carry chain can be thousands of cells long.
void TimingGraph::Propagate() {
  enum class State : uint8_t { kUnseen, kOpen, kSettled };
  struct Visit {
    uint32_t net;
    uint32_t next_arc = 0;
  };
  std::vector<State> states(nets_.size());
  std::vector<Visit> stack;
  const auto open = [&](uint32_t net) {
    if (states[net] == State::kOpen)
      throw InternalError(fmt::format("the design has a combinational loop through {}", nets_[net].name));
    if (states[net] == State::kSettled) return;
    states[net] = State::kOpen;
    stack.push_back({net});
  };
  for (uint32_t root = 0; root < nets_.size(); ++root) {
    for (open(root); !stack.empty();) {
      Visit& visit = stack.back();
      Net& net = nets_[visit.net];
      if (visit.next_arc < net.arc_count) {
        open(arcs_[net.first_arc + visit.next_arc++].from);
      } else {
        Settle(net);
        states[visit.net] = State::kSettled;
        stack.pop_back();
      }
    }
  }
}

void TimingGraph::Settle(Net& net) {
  for (uint32_t index = 0; index < net.arc_count; ++index) {
    const Arc& arc = arcs_[net.first_arc + index];
    const double arrival_ns = nets_[arc.from].arrival_ns + arc.picoseconds / 1000.0;
    if (arrival_ns <= net.arrival_ns) continue;
    net.arrival_ns = arrival_ns;
    net.latest_input = arc.from;
  }
  net.arrival_ns += FanoutNs(net.loads);
}

}  // namespace edgemill::sim
