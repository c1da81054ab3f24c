#include "sim/synth/netlist_report.h"

#include <algorithm>
#include <numeric>

#include "rtlgen/netlist/template_library.h"
#include "sim/synth/source_lines.h"
#include "sim/synth/timing_graph.h"

namespace edgemill::sim {
namespace {

constexpr size_t kFanoutsShown = 10;
constexpr uint32_t kNone = TimingGraph::kNone;

class Reporter {
 public:
  Reporter(const rtlgen::Sources& sources, std::istream& nested_blif, std::istream& flat_blif)
      : hierarchy_(nested_blif, sources.top), graph_(flat_blif, hierarchy_), source_lines_(sources) {}

  std::vector<rtlgen::InstanceReport> Instances() const {
    const std::vector<Scope>& scopes = hierarchy_.Scopes();
    // The top module and its instances are the first scopes.
    std::vector<rtlgen::InstanceReport> instances;
    for (uint32_t scope = 0; scope < scopes.size(); ++scope) {
      if (scopes[scope].outermost == scope)
        instances.push_back({scopes[scope].path, rtlgen::TemplateName(scopes[0].module, scopes[scope].module)});
      instances[scopes[scope].outermost].resources += graph_.Resources()[scope];
    }
    std::vector<uint32_t> latest(instances.size(), kNone);
    for (const auto& [net, scope, on_port_clock] : graph_.Endpoints()) {
      const uint32_t index = scopes[scope].outermost;
      if (graph_.Nets()[net].arrival_ns <= instances[index].delay_ns) continue;
      instances[index].delay_ns = graph_.Nets()[net].arrival_ns;
      latest[index] = net;
    }
    for (size_t index = 0; index < instances.size(); ++index) instances[index].critical_path = PathTo(latest[index]);
    std::ranges::sort(instances, {}, &rtlgen::InstanceReport::name);
    return instances;
  }

  std::vector<rtlgen::TimedNet> LongestPathOnPortClock() const {
    uint32_t latest = kNone;
    for (const auto& [net, scope, on_port_clock] : graph_.Endpoints()) {
      if (on_port_clock && (latest == kNone || graph_.Nets()[net].arrival_ns > graph_.Nets()[latest].arrival_ns))
        latest = net;
    }
    return PathTo(latest);
  }

  std::vector<rtlgen::TimedNet> HighestFanouts() const {
    std::vector<uint32_t> nets(graph_.Nets().size());
    std::iota(nets.begin(), nets.end(), 0);
    const auto shown = static_cast<ptrdiff_t>(std::min(kFanoutsShown, nets.size()));
    std::ranges::partial_sort(nets, nets.begin() + shown, std::greater{},
                              [&](uint32_t net) { return graph_.Nets()[net].loads; });
    nets.resize(shown);
    std::vector<rtlgen::TimedNet> described;
    for (const uint32_t net : nets) described.push_back(Describe(net));
    return described;
  }

 private:
  std::vector<rtlgen::TimedNet> PathTo(uint32_t net) const {
    std::vector<rtlgen::TimedNet> path;
    for (; net != kNone; net = graph_.Nets()[net].latest_input) path.push_back(Describe(net));
    std::ranges::reverse(path);
    return path;
  }

  rtlgen::TimedNet Describe(uint32_t index) const {
    const TimingGraph::Net& net = graph_.Nets()[index];
    const uint32_t driver = net.driver == kNone ? 0 : net.driver;
    const Hierarchy::Place named = hierarchy_.Locate(net.name);
    const std::string& named_in = hierarchy_.Scopes()[named.scope].path;
    rtlgen::TimedNet described{
        .net = named.scope == driver || named_in.empty() ? named.name : named_in + "." + named.name,
        .instance = hierarchy_.Scopes()[driver].path,
        .arrival_ns = net.arrival_ns,
        .loads = net.loads,
        .source = source_lines_.Find(hierarchy_, named)};
    // Of a net's names Yosys keeps any one, often that of a port which it feeds; that instance's line would mislead.
    const std::string around_driver = source_lines_.Find(hierarchy_, {driver, ""});
    if (!around_driver.empty() || described.source == source_lines_.Find(hierarchy_, {named.scope, ""}))
      described.source = around_driver;
    return described;
  }

  const Hierarchy hierarchy_;
  const TimingGraph graph_;
  const SourceLines source_lines_;
};

}  // namespace

rtlgen::SynthesisReport ReportNetlist(const rtlgen::Sources& sources, std::istream& nested_blif,
                                      std::istream& flat_blif) {
  const Reporter reporter(sources, nested_blif, flat_blif);
  rtlgen::SynthesisReport report{.instances = reporter.Instances(), .highest_fanouts = reporter.HighestFanouts()};
  for (const rtlgen::InstanceReport& instance : report.instances) report.resources += instance.resources;
  const rtlgen::InstanceReport& slowest =
      *std::ranges::max_element(report.instances, {}, &rtlgen::InstanceReport::delay_ns);
  report.delay_ns = slowest.delay_ns;
  report.critical_path = slowest.critical_path;
  report.port_critical_path = reporter.LongestPathOnPortClock();
  if (!report.port_critical_path.empty()) report.port_delay_ns = report.port_critical_path.back().arrival_ns;
  return report;
}

}  // namespace edgemill::sim
