#pragma once

#include <type_traits>

#include "rtlgen/modules/costs.h"
#include "rtlgen/modules/shape.h"

namespace edgemill::rtlgen {

// A description's ports, by which its instances are wired. Only ports that can be joined have types that can.
struct Input : ir::Endpoint {};
struct StreamIn : ir::Endpoint {};
struct StreamOut : ir::Endpoint {};
using Output = ir::WireSource;

inline Output FieldOf(const Output& record, uint32_t field, int bits) { return {record.kind, record.at, bits, field}; }
// Of an output whose fields are all single bits.
inline Output BitOf(const Output& flags, uint32_t field) { return FieldOf(flags, field, 1); }

// A module's template, which is em_NAME, and its number if it has one.
struct Kind {
  Kind(const char* template_name) : name(template_name) {}
  Kind(ir::Module module) : name(Name(module)), number(static_cast<int>(module)) {}
  Kind(ir::Stage stage) : name(Name(stage)), number(static_cast<int>(stage)) {}

  std::string_view name;
  int number = 0;
};

using Settings = std::vector<ir::Setting>;

// Where instances are being added.
template <typename EngineShape>
struct SiteIn {
  ir::Dataflow& design;
  const EngineShape& shape;
  uint32_t die = 0;
  std::optional<uint32_t> pipeline;

  SiteIn On(uint32_t other_die) const { return {design, shape, other_die, pipeline}; }
  // For the modules that need only a part of this shape.
  template <typename Part = Shape>
  SiteIn<Part> Shared() const {
    return {design, shape, die, pipeline};
  }

  // `arguments` are the first members of a description that has such. The name is by default the module's.
  template <typename Module, typename... Arguments>
  Module Add(std::string name = "", Arguments... arguments) const;
};

using Site = SiteIn<Shape>;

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
  Input Pin(ir::Port::Kind kind, const char* name, bool stands_in = false) {
    return {Declare({.kind = kind, .name = name, .stands_in = stands_in})};
  }
  // The same, for some of the engine's AXI masters.
  Input MemoryPin(ir::Port::Kind kind, const char* name, std::vector<uint32_t> masters, bool stands_in = false) {
    for (uint32_t& master : masters) master += PipelineNumber() * w.schedule.masters;
    return {Declare({.kind = kind, .name = name, .stands_in = stands_in, .masters = std::move(masters)})};
  }
  Input Clock() { return Pin(kClock, "clk"); }

  uint32_t PipelineNumber() const { return *design_.nodes[node].pipeline; }
  static ir::Setting Ultra(target::RamKind kind) { return {"ULTRA", kind == target::RamKind::kUltra ? 1 : 0}; }
  int Latency(KernelRole role) const { return KernelOf(design_, role).latency; }
  Resources Kernel(KernelRole role) const { return EstimateResources(KernelOf(design_, role)); }
  Resources GlobalReduction() const {
    const Resources kernel = Kernel(KernelRole::kTotal);
    return (w.vertices - 1) * kernel + RunningReduction(w.total_bits, Latency(KernelRole::kTotal), kernel) +
           Logic(10, w.total_bits);
  }

 private:
  ir::Endpoint Declare(ir::Port port) {
    std::vector<ir::Port>& ports = design_.nodes[node].ports;
    ports.push_back(std::move(port));
    return {node, static_cast<uint32_t>(ports.size() - 1)};
  }

  ir::Dataflow& design_;
};

// Of a module that only one engine has.
template <typename EngineShape>
struct DescriptionIn : Description {
  explicit DescriptionIn(const SiteIn<EngineShape>& site) : Description(site.Shared()), w(site.shape) {}

  const EngineShape& w;
};

template <typename EngineShape>
template <typename Module, typename... Arguments>
Module SiteIn<EngineShape>::Add(std::string name, Arguments... arguments) const {
  using Base = std::conditional_t<std::is_base_of_v<DescriptionIn<EngineShape>, Module>, DescriptionIn<EngineShape>,
                                  Description>;
  const Module module{Base(DescriptionIn<EngineShape>(*this)), arguments...};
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
