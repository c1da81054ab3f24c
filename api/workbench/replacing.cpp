#include "api/workbench/replacing.h"

#include <algorithm>

#include "rtlgen/estimate.h"
#include "rtlgen/replace/instances.h"
#include "sim/board/build/lint.h"
#include "sim/synth/synthesis.h"

namespace edgemill::api {
namespace {

// So that the paths from its inputs and to its outputs are timed too.
rtlgen::Module BetweenRegisters(const rtlgen::Instance& instance) {
  rtlgen::Module top = rtlgen::Instances::Alone(instance);
  top.clock = top.ports.emplace_back(rtlgen::PortDirection::kInput, "clock").name;
  for (rtlgen::Binding& pin : top.instances.front().connections) {
    if (pin.name.ends_with("clk_i")) {
      pin.value = top.clock;
    } else if (IsOutput(pin)) {
      pin.value = top.signals.emplace_back(pin.name + "_d", pin.width).name;
      top.outputs.push_back({pin.name, Registered(top, {pin.name, pin.width, pin.value}, 1)});
    } else {
      pin.value = Registered(top, {pin.name, pin.width, pin.name}, 1);
    }
  }
  return top;
}

// By instance.
std::map<std::string, ModulesCost> CostsOf(const rtlgen::Design& design, const rtlgen::Design& replaced) {
  const rtlgen::Instances instances(design), affected(replaced);
  std::map<std::string, ModulesCost> costs;
  for (const rtlgen::Instance& instance : affected.Top().instances) {
    if (affected.ReplacedIn(instance).empty()) continue;
    const rtlgen::Module top = BetweenRegisters(instance);
    const rtlgen::SynthesisReport report = sim::Synthesise(instances.With(top));
    const auto own = std::ranges::find(report.instances, top.instances.front().name, &rtlgen::InstanceReport::name);
    costs[instance.name] = {own == report.instances.end() ? target::Resources() : own->resources, report.delay_ns};
  }
  return costs;
}

}  // namespace

rtlgen::Design CompileChecked(const ir::Program& program, const rtlgen::DesignOptions& options) {
  rtlgen::Design design = rtlgen::CompileDesign(program, options);
  sim::CheckReplacements(design);
  return design;
}

rtlgen::SynthesisReport EstimateWithReplacements(const rtlgen::Design& design) {
  rtlgen::SynthesisReport report = rtlgen::EstimateSynthesis(design.dataflow);
  if (design.replaced.empty()) return report;
  const std::map<std::string, ModulesCost> costs = CostsOf(design, design);
  report.resources = {};
  for (rtlgen::InstanceReport& instance : report.instances) {
    if (costs.contains(instance.name)) instance.resources = costs.at(instance.name).resources;
    report.resources += instance.resources;
  }
  return report;
}

ModulesCost CostOfReplaced(const rtlgen::Design& design, const rtlgen::Design& replaced) {
  ModulesCost total;
  for (const auto& [name, cost] : CostsOf(design, replaced)) {
    total.resources += cost.resources;
    total.delay_ns = std::max(total.delay_ns, cost.delay_ns);
  }
  return total;
}

}  // namespace edgemill::api
