#pragma once

#include "rtlgen/modules/costs.h"
#include "rtlgen/modules/shape.h"

namespace edgemill::rtlgen {

// A description's ports, by which its instances are wired. Only ports that can be joined have types that can.
struct Input : ir::Endpoint {};
struct StreamIn : ir::Endpoint {};
struct StreamOut : ir::Endpoint {};
using Output = ir::WireSource;

// A module's template, which is em_NAME, and its number if it is one of the 17.
struct Kind {
  Kind(const char* template_name) : name(template_name) {}
  Kind(ir::Module module) : name(Name(module)), number(static_cast<int>(module)) {}

  std::string_view name;
  int number = 0;
};

using Settings = std::vector<ir::Setting>;

// Where instances are being added.
struct Site {
  ir::Dataflow& design;
  const Shape& shape;
  uint32_t die = 0;
  std::optional<uint32_t> pipeline;

  Site On(uint32_t other_die) const { return {design, shape, other_die, pipeline}; }

  // `arguments` are the first members of a description that has such. The name is by default the module's.
  template <typename Module, typename... Arguments>
  Module Add(std::string name = "", Arguments... arguments) const;
};

// A module is described by a struct that derives from this. It has a `kind`, the template's `parameters`, a member for
// each port, and a `cost`.
class Description : public Costs {
 public:
  explicit Description(const Site& site)
      : Costs(site.design.target),
        w(site.shape),
        node(static_cast<uint32_t>(site.design.nodes.size())),
        design_(site.design) {
    design_.nodes.push_back({.pipeline = site.pipeline, .die = site.die});
  }

  const Shape& w;
  const uint32_t node;

 protected:
  using enum ir::Port::Kind;

  Input In(const char* name, int bits = 1) { return {Declare({kInput, name, {"", {{"", bits}}}})}; }
  Output Out(const std::string& name, int bits = 1) { return Out(name, {{"", bits}}); }
  Output Out(const std::string& name, const ir::Record& fields) {
    return {Output::Kind::kOutput, Declare({kOutput, name, {"", fields}}), Width(fields)};
  }
  StreamIn Takes(const char* name, const ir::Payload& payload, int lanes = 1) {
    return {Declare({kStreamInput, name, payload, lanes})};
  }
  StreamOut Gives(const char* name, const ir::Payload& payload, int lanes = 1, bool packed = false) {
    return {Declare({kStreamOutput, name, payload, lanes, packed})};
  }
  // A port that the top module connects.
  Input Pin(ir::Port::Kind kind, const char* name) { return {Declare({kind, name})}; }
  Input Clock() { return Pin(kClock, "clk"); }

  uint32_t PipelineNumber() const { return *design_.nodes[node].pipeline; }
  ir::Setting FirstLane() const { return {"FIRST_LANE", PipelineNumber() * w.vertices}; }
  int Latency(KernelRole role) const { return KernelOf(design_, role).latency; }
  Resources Kernel(KernelRole role) const { return EstimateResources(KernelOf(design_, role)); }

 private:
  ir::Endpoint Declare(ir::Port port) {
    std::vector<ir::Port>& ports = design_.nodes[node].ports;
    ports.push_back(std::move(port));
    return {node, static_cast<uint32_t>(ports.size() - 1)};
  }

  ir::Dataflow& design_;
};

template <typename Module, typename... Arguments>
Module Site::Add(std::string name, Arguments... arguments) const {
  const Module module{Description(*this), arguments...};
  ir::DataflowNode& node = design.nodes[module.node];
  node.module = module.kind.name;
  node.number = module.kind.number;
  node.name = (pipeline && shape.pipelines > 1 ? "p" + std::to_string(*pipeline) + "_" : "") +
              (name.empty() ? node.module : name);
  node.settings = module.parameters;
  node.cost = module.cost;
  return module;
}

}  // namespace edgemill::rtlgen
