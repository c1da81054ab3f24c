#include <cmath>

#include "api/run/report.h"
#include "api/workbench/findings_json.h"
#include "ir/schedule/schedule_json.h"
#include "support/installation.h"
#include "support/json.h"

namespace edgemill::api {
namespace {

Json ResourcesJson(const target::Resources& r) {
  return {{"lut", std::llround(r.lut)},
          {"ff", std::llround(r.ff)},
          {"bram36", r.bram36},
          {"uram", std::llround(r.uram)},
          {"dsp", std::llround(r.dsp)}};
}

Json NetsJson(const std::vector<rtlgen::TimedNet>& nets) {
  Json list = Json::array();
  for (const rtlgen::TimedNet& net : nets) {
    list.push_back({{"instance", net.instance},
                    {"net", net.net},
                    {"arrival_ns", net.arrival_ns},
                    {"loads", net.loads},
                    {"source", net.source.empty() ? Json() : Json(net.source)}});
  }
  return list;
}

}  // namespace

std::string SynthesisJson(const Synthesis& synthesis) {
  const auto& [design, report, fit, netlist] = synthesis;
  Json dies = Json::array();
  for (const rtlgen::DieUse& die : fit.dies)
    dies.push_back(
        {{"resources", ResourcesJson(die.used)}, {"budget", ResourcesJson(die.budget)}, {"fits", die.Fits()}});
  Json borders = Json::array();
  for (const rtlgen::BorderUse& border : fit.borders)
    borders.push_back({{"wires", border.wires},
                       {"budget", border.budget > 0 ? Json(border.budget) : Json()},
                       {"fits", border.Fits()}});
  const bool is_timed = !report.critical_path.empty();
  const auto delay = [&](double ns) { return is_timed ? Json(ns) : Json(); };
  Json modules = Json::array();
  for (const rtlgen::InstanceReport& instance : report.instances) {
    modules.push_back({{"name", instance.name},
                       {"module", instance.module},
                       {"resources", ResourcesJson(instance.resources)},
                       {"delay_ns", delay(instance.delay_ns)}});
  }
  return PrintJson(
      {{"schema", kReportSchema},
       {"version", Version()},
       {"program", design.source.name},
       {"board", ToJson(design.board)},
       {"schedule", ToJson(design.dataflow.schedule)},
       {"replaced", ReplacementsJson(design)},
       {"clock_mhz", design.dataflow.schedule.clock_mhz},
       {"timing", Name(is_timed ? fit.Verdict() : rtlgen::Timing::kUnchecked)},
       {"delay_ns", delay(report.delay_ns)},
       {"port_delay_ns", delay(report.port_delay_ns)},
       {"fits", fit.fits},
       {"resources", ResourcesJson(report.resources)},
       {"dies", dies},
       {"borders", borders},
       {"modules", modules},
       {"critical_path", NetsJson(report.critical_path)},
       {"port_critical_path", NetsJson(report.port_critical_path)},
       {"highest_fanouts", NetsJson(report.highest_fanouts)},
       {"netlist",
        netlist ? Json{{"verified", netlist->Passes()}, {"cycles", netlist->cycles}, {"problems", netlist->problems}}
                : Json()}});
}

}  // namespace edgemill::api
