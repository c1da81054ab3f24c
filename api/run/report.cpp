#include "api/run/report.h"

#include <array>

#include "api/run/metrics.h"
#include "api/run/reach.h"
#include "api/values/user_value.h"
#include "api/workbench/findings_json.h"
#include "ir/program_json.h"
#include "ir/schedule/schedule_json.h"
#include "sim/synth/synthesis.h"
#include "support/installation.h"
#include "support/json.h"

namespace edgemill::api {
namespace {

template <typename T>
Json OrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

// A number where JSON has one for it. Names, infinities and NaN are text.
Json ValueJson(ir::Type type, ir::Bits bits, const graphs::Graph& graph) {
  if (type == ir::kBool) return bits != 0;
  const std::string text = FormatUserValue(type, bits, graph);
  if (text.empty()) return {};
  const Json number = Json::parse(text, nullptr, false);
  return (type == ir::kVertex ? number.is_number_integer() && number.dump() == text : number.is_number()) ? number
                                                                                                          : Json(text);
}

Json Parameters(const RunRecord& record) {
  Json parameters = Json::object();
  for (size_t i = 0; i < record.program.parameters.size(); ++i) {
    const ir::Parameter& parameter = record.program.parameters[i];
    Json values = Json::array();
    for (const ir::Bits bits : record.run.inputs.parameters[i])
      values.push_back(ValueJson(parameter.type, bits, record.graph));
    parameters[parameter.name] = parameter.list_capacity == 0 ? values[0] : values;
  }
  return parameters;
}

Json ScalarResults(const RunRecord& record) {
  Json results = Json::object();
  if (!record.run.HasResults()) return results;
  for (const Output& output : ScalarOutputs(record.program, record.run.results))
    results[std::string(output.name)] = ValueJson(output.type, output.values[0], record.graph);
  return results;
}

Json Options(const RunRecord& record) {
  const RunOptions& options = record.options;
  Json inputs = Json::object();
  for (const auto& [name, file] : options.settings.input_files) inputs[name] = file;
  const std::optional<DecimalMark> mark = options.settings.input_decimal;
  return {{"inputs", inputs},
          {"input_decimal", mark ? Json(std::string(1, static_cast<char>(*mark))) : Json()},
          {"max_iterations", record.run.inputs.max_iterations},
          {"rtol", options.tolerance.relative},
          {"atol", options.tolerance.absolute},
          {"stall_probability", options.simulation.stall_probability},
          {"disabled_passes", record.design == nullptr ? Json() : Json(record.design->disabled_passes)}};
}

void AddDesign(const RunRecord& record, Json& report) {
  const rtlgen::Design& design = *record.design;
  if (record.backend == Backend::kModel) {
    report["model_error"] = ModelError(design);
  } else {
    report["verified"] = record.run.verified;
  }
  report["clock_mhz"] = design.dataflow.schedule.clock_mhz;
  report["timing"] = Name(record.run.hardware ? record.run.hardware->timing : sim::KnownTiming(design));
  report["board"] = ToJson(design.board);
  report["schedule"] = ToJson(design.dataflow.schedule);
  report["replaced"] = ReplacementsJson(design);
}

void AddHardware(const RunRecord& record, Json& report) {
  const rtlgen::Design& design = *record.design;
  const host::Counters& counters = record.run.hardware->counters;
  const host::Cycles& cycles = counters.cycles;
  report["cycles"] = {
      {"load", cycles.load}, {"compute", cycles.compute}, {"store", cycles.store}, {"total", cycles.total}};
  report["memory"] = {{"bytes_read", counters.bytes_read}, {"bytes_written", counters.bytes_written}};
  const auto [sent, received] = record.run.hardware->transfers;
  report["transfers"] = {{"bytes_sent", sent}, {"bytes_received", received}};
  if (const std::optional<double> mhz = record.run.hardware->card_clock_mhz)
    report["clock_mhz"] = *mhz > 0 ? Json(*mhz) : Json();
  report["partitioned"] = record.run.hardware->is_partitioned;
  if (const std::optional<Mteps> mteps = MtepsOf(design, record.graph, record.run)) {
    report["mteps"] = {{"per_iteration", OrNull(mteps->per_iteration)},
                       {"per_run", mteps->per_run},
                       {"graph500", OrNull(mteps->graph500)},
                       {"end_to_end", mteps->end_to_end}};
    report["end_to_end_ms"] = mteps->end_to_end_ms;
  }
  for (int number = 0; const std::string_view name : NumberedModules(design.dataflow.schedule.engine)) {
    const Shares shares = SharesOf(counters, ++number);
    report["modules"].push_back({{"number", number},
                                 {"name", name},
                                 {"busy", shares.busy},
                                 {"starved", shares.starved},
                                 {"blocked", shares.blocked}});
  }
  if (record.run.IsModelled()) {
    for (size_t cause = 0; const std::string_view name : host::kCauseNames)
      report["cycles_by_cause"][std::string(name)] = record.run.hardware->causes->at(cause++);
  }
  if (!record.run.HasResults()) return;
  report["bottleneck"] = BottleneckJson(FindBottleneck(design, record.run));
  if (record.run.profile) report["profile"] = ProfileJson(design, *record.run.profile);
}

}  // namespace

std::string_view Name(Backend backend) {
  static constexpr std::array kNames{"rtl", "reference", "xrt", "model"};
  return kNames.at(static_cast<size_t>(backend));
}

std::string RunReport(const RunRecord& record) {
  const Run& run = record.run;
  const auto nulls = [](std::initializer_list<const char*> keys) {
    Json object;
    for (const char* key : keys) object[key] = nullptr;
    return object;
  };
  const auto of_hardware = [&](double seconds) { return run.hardware ? Json(seconds) : Json(); };
  Json report{{"schema", kReportSchema},
              {"version", Version()},
              {"status", Name(run.status)},
              {"program", record.program.name},
              {"program_checksum", ir::Checksum(record.program)},
              {"backend", Name(record.backend)},
              {"verified", nullptr},
              {"clock_mhz", nullptr},
              {"timing", nullptr},
              {"partitioned", nullptr},
              {"board", nullptr},
              {"schedule", nullptr},
              {"replaced", nullptr},
              {"parameters", Parameters(record)},
              {"options", Options(record)},
              {"results", ScalarResults(record)},
              {"graph",
               {{"vertices", record.graph.out_edges.VertexCount()},
                {"edges", record.graph.out_edges.EdgeCount()},
                {"checksum", graphs::Checksum(record.graph)},
                {"source", record.graph_source},
                {"options", graphs::ToJson(record.read_options)}}},
              {"iterations", run.results.iterations},
              {"edges_processed", run.results.edges_processed},
              {"vertices_reached", OrNull(VerticesReached(record.program, record.graph, run.inputs, run.results))},
              {"edges_reached", OrNull(EdgesReached(record.program, record.graph, run.results))},
              {"cycles", nulls({"load", "compute", "store", "total"})},
              {"cycles_by_cause", nullptr},
              {"model_error", nullptr},
              {"mteps", nulls({"per_iteration", "per_run", "graph500", "end_to_end"})},
              {"memory", nulls({"bytes_read", "bytes_written"})},
              {"transfers", nulls({"bytes_sent", "bytes_received"})},
              {"end_to_end_ms", nullptr},
              {"modules", nullptr},
              {"bottleneck", nullptr},
              {"profile", nullptr},
              {"fault", run.fault ? FaultJson(*run.fault) : Json()},
              {"host_seconds",
               {{"read", run.seconds.read},
                {"layout", of_hardware(run.seconds.layout)},
                {"build", of_hardware(run.seconds.build)},
                {"simulate", run.seconds.simulate}}},
              {"problems", run.problems},
              {"warnings", run.warnings}};
  if (record.design != nullptr) AddDesign(record, report);
  if (run.hardware) AddHardware(record, report);
  return PrintJson(report);
}

}  // namespace edgemill::api
