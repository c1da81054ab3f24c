#include "bench/runs_json.h"

#include <fmt/core.h>

#include "bench/explore/front.h"
#include "edgemill/support/error.h"
#include "ir/schedule/schedule_json.h"
#include "support/installation.h"

namespace edgemill::bench {
namespace {

ir::Schedule ScheduleOf(const Json& json, const std::string& origin) {
  const ir::ScheduleRequest file = ir::ReadSchedule(json, origin);
  ir::Schedule schedule{.preset = file.preset};
  for (const ir::Tuning& tuning : file.tunings) {
    const auto knob = std::ranges::find(ir::Knobs(), tuning.name, &ir::Knob::name);
    if (knob != ir::Knobs().end()) knob->Set(schedule, tuning.value);
  }
  return schedule;
}

void ReadHardware(const Json& report, const std::string& origin, Measurement& run) {
  const Json& backend = report.at("backend");
  run.platform = backend == "rtl" ? Platform::kSimulator : backend == "model" ? Platform::kModel : Platform::kCard;
  if (run.platform == Platform::kModel) run.model_error = report.at("model_error").get<double>();
  run.schedule = ScheduleOf(report.at("schedule"), origin);
  run.design = Name(run.schedule->preset);
  for (const rtlgen::Timing timing : {rtlgen::Timing::kMet, rtlgen::Timing::kFailed}) {
    if (report.at("timing").get<std::string>() == Name(timing)) run.timing = timing;
  }
  run.board = report.at("board").at("name");
  for (const Json& replaced : report.value("replaced", Json::array()))
    run.replaced[replaced.at("module")] = replaced.at("sha256");
  if (!run.Ok()) return;

  // A card may run slower than its schedule.
  if (run.schedule && report.at("clock_mhz").is_number()) run.schedule->clock_mhz = report.at("clock_mhz");
  for (const Metric& metric : kMetrics) {
    const Json& rate = report.at("mteps").at(std::string(metric.name));
    if (!rate.is_null()) run.mteps.*metric.rate = rate.get<double>();
  }
  if (run.mteps.per_run)
    run.milliseconds = report.at("cycles").at("compute").get<double>() / (1000 * run.schedule->clock_mhz);
  if (const Json time = report.value("end_to_end_ms", Json()); time.is_number())
    run.first_query_ms = time.get<double>();
  run.layout_ms = 1000 * report.at("host_seconds").at("layout").get<double>();
  run.beat.bits = report.at("board").at("memory").value("port_bits", run.beat.bits);
  run.channel_gb_s = report.at("board").at("memory").at("bandwidth_gb_s");
  run.edges_processed = report.at("edges_processed");
  run.compute_cycles = report.at("cycles").at("compute");
  run.total_cycles = report.at("cycles").at("total");
  for (const char* way : {"bytes_read", "bytes_written"})
    run.memory_bytes += report.at("memory").at(way).get<uint64_t>();
  for (size_t i = 0; i < NumberedModules(run.schedule->engine).size(); ++i) {
    const Json& module = report.at("modules").at(i);
    run.modules.push_back({module.at("busy"), module.at("starved"), module.at("blocked")});
  }
  run.bottleneck = report.at("bottleneck").at("module");
  run.advice = report.at("bottleneck").at("reason");
}

}  // namespace

// Results come back from other machines as reports, so this is the one way in for a run of this process too.
Measurement FromReport(const std::string& report, const std::string& origin) {
  const Json json = ParseJson(report, origin);
  try {
    if (json.at("schema").get<int>() > api::kReportSchema)
      throw UserError(origin + ": this report was written by a newer Edgemill; upgrade to read it");
    const Json& graph = json.at("graph");
    Measurement run{.program = json.at("program"),
                    .graph = graph.at("source"),
                    .design = "reference",
                    .platform = Platform::kInterpreter,
                    .status = static_cast<Outcome>(JsonPlace(json, origin)["status"].Choice(api::kStatusNames)),
                    .vertices = graph.at("vertices"),
                    .edges = graph.at("edges"),
                    .program_checksum = json.at("program_checksum"),
                    .graph_checksum = graph.at("checksum"),
                    .reports = {report}};
    for (const char* kind : {"problems", "warnings"}) {
      for (const Json& note : json.at(kind)) run.notes.push_back(note);
    }
    if (!json.at("schedule").is_null()) ReadHardware(json, origin, run);
    return run;
  } catch (const Json::exception& error) {
    throw UserError(
        fmt::format("{}: this is not the report of a run ({}); delete it, and run again", origin, error.what()));
  }
}

Json RunsJson(Rows rows) {
  Json runs = Json::array();
  for (const Measurement& row : rows) {
    for (const std::string& report : row.reports) runs.push_back(Json::parse(report));
  }
  return {{"schema", api::kReportSchema}, {"version", Version()}, {"runs", runs}};
}

Json RowJson(const Measurement& row) {
  const auto or_null = [](const std::optional<double>& value) { return value ? Json(*value) : Json(); };
  Json mteps;
  for (const Metric& metric : kMetrics) mteps[std::string(metric.name)] = or_null(row.Rate(metric));
  Json cost;
  if (const auto& modules = row.modules_cost) {
    for (const Resource& kind : kResources) cost[std::string(kind.name)] = modules->resources.*kind.amount;
    cost["delay_ns"] = modules->delay_ns;
  }
  return {{"program", row.program},
          {"graph", row.graph},
          {"design", row.design},
          {"status", Name(row.status)},
          {"simulated", row.IsSimulated()},
          {"modelled", row.platform == Platform::kModel},
          {"model_error", or_null(row.model_error)},
          {"timing", row.schedule ? Json(Name(row.timing)) : Json()},
          {"sources", row.sources > 0 ? Json(row.sources) : Json()},
          {"compute_ms", or_null(row.milliseconds)},
          {"vs_cpu", or_null(row.vs_cpu)},
          {"layout_ms", row.schedule ? Json(row.layout_ms) : Json()},
          {"first_query_ms", or_null(row.first_query_ms)},
          {"later_query_ms", or_null(row.later_query_ms)},
          {"compute_cycles", row.compute_cycles > 0 ? Json(row.compute_cycles) : Json()},
          {"replaced", row.replaced},
          {"modules_cost", cost},
          {"mteps", mteps},
          {"notes", row.notes}};
}

}  // namespace edgemill::bench
