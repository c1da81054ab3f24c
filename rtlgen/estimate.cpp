#include "rtlgen/estimate.h"

#include <algorithm>
#include <cmath>

#include "rtlgen/netlist/top_module.h"

namespace edgemill::rtlgen {

SynthesisReport EstimateSynthesis(const ir::Dataflow& design) {
  const Module top = TopModule(design);
  SynthesisReport report;
  report.instances.push_back({"", top.name});
  for (const Signal& signal : top.signals) report.instances[0].resources.ff += signal.is_register ? signal.width : 0;
  for (const Instance& instance : top.instances) {
    target::Resources resources = instance.cost;
    resources.lut = std::round(resources.lut);
    resources.ff = std::round(resources.ff);
    report.instances.push_back({instance.name, instance.module, resources});
  }
  std::ranges::sort(report.instances, {}, &InstanceReport::name);
  for (const InstanceReport& instance : report.instances) report.resources += instance.resources;
  return report;
}

}  // namespace edgemill::rtlgen
