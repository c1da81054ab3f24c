#include "bench/run_summary.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/run/bottleneck.h"
#include "api/run/metrics.h"
#include "api/run/reach.h"
#include "api/values/user_value.h"
#include "bench/page.h"
#include "graphs/text/words.h"

namespace edgemill::bench {
namespace {

void Line(std::string& out, std::string_view label, const std::string& text) {
  out += fmt::format("{:<11}{}\n", label, text);
}

std::string DescribeOutcome(const api::RunRecord& record) {
  const api::Run& run = record.run;
  if (run.status == api::Status::kFailed) return "failed, with no results";
  if (run.status == api::Status::kBreach) return "breach of a rule, with no results";
  const std::string_view check = !run.hardware ? "by the reference interpreter"
                                 : run.IsModelled()
                                     ? "modelled, with the reference interpreter's values; no RTL was run or verified"
                                 : run.verified ? "verified against the reference"
                                                : "NOT verified";
  return fmt::format("{}, {} iteration{}, {}", Name(run.status), run.results.iterations,
                     run.results.iterations == 1 ? "" : "s", check);
}

void SummariseSources(std::string& out, const api::RunRecord& record) {
  constexpr size_t kShown = 8;
  for (ir::ParameterId id = 0; id < record.program.parameters.size(); ++id) {
    const ir::Parameter& parameter = record.program.parameters[id];
    if (parameter.type != ir::kVertex) continue;
    const std::vector<ir::Bits>& vertices = record.run.inputs.parameters[id];
    std::vector<std::string> names;
    for (size_t i = 0; i < std::min(kShown, vertices.size()); ++i)
      names.push_back(graphs::Printable(api::FormatUserValue(ir::kVertex, vertices[i], record.graph)));
    const bool is_busiest =
        !record.run.inputs.given.contains(id) && parameter.default_kind == ir::Parameter::Default::kBusiestVertex;
    Line(out, "source",
         fmt::format("{} = {}{}{}", parameter.name, fmt::join(names, ", "),
                     vertices.size() > kShown ? fmt::format(" and {} more", vertices.size() - kShown) : "",
                     is_busiest ? ", by default: it has the most out-edges" : ""));
  }
}

bool ReadsWeights(const ir::Program& program) {
  return std::ranges::count(program.expressions.Nodes(), ir::Op::kWeight, &ir::Node::op) > 0;
}

void SummariseWeights(std::string& out, const api::RunRecord& record) {
  if (const auto why = WhyWeightsAreIgnored(record)) Line(out, "weights", "ignored: " + *why);
  if (ReadsWeights(record.program) && record.graph.out_edges.weights.empty())
    Line(out, "weights", "every edge weighs 1");
}

void SummariseSpeed(std::string& out, const api::RunRecord& record) {
  const host::Cycles& cycles = record.run.hardware->counters.cycles;
  const std::string of_model =
      record.run.IsModelled() ? " (" + api::ModelLabel(api::ModelError(*record.design)) + ", as measured against RTL)"
                              : "";
  Line(out, "cycles",
       fmt::format("{} compute, {} load, {} store{}", cycles.compute, cycles.load, cycles.store, of_model));
  if (const std::optional<api::Mteps> mteps = api::MtepsOf(*record.design, record.graph, record.run)) {
    Line(out, "MTEPS",
         fmt::format("{}{:.1f} per run{}, {:.1f} end to end{}",
                     mteps->per_iteration ? fmt::format("{:.1f} per iteration, ", *mteps->per_iteration) : "",
                     mteps->per_run,
                     mteps->graph500 ? fmt::format(" ({:.1f} as Graph500 counts)", *mteps->graph500) : "",
                     mteps->end_to_end, record.backend == api::Backend::kRtl ? " (simulated)" : of_model));
  }
  const rtlgen::Timing timing = record.run.hardware->timing;
  Line(out, "timing",
       timing == rtlgen::Timing::kUnchecked ? "unchecked; `edgemill synth` estimates it"
                                            : fmt::format("{}, by the estimate of `edgemill synth`", Name(timing)));
}

void SummariseCauses(std::string& out, const api::HardwareRun& hardware) {
  out += fmt::format("\n   {:<16}{:>12}{:>9}\n", "cause", "cycles", "share");
  for (size_t cause = 0; const uint64_t cycles : *hardware.causes) {
    const double share = static_cast<double>(cycles) / static_cast<double>(hardware.counters.cycles.compute);
    if (cycles > 0) out += fmt::format("   {:<16}{:>12}{:>8.0f}%\n", host::kCauseNames[cause], cycles, 100 * share);
    ++cause;
  }
}

void SummariseModules(std::string& out, const api::RunRecord& record) {
  out += fmt::format("\n   {:<22}{:>6}{:>9}{:>9}\n", "module", "busy", "starved", "blocked");
  for (int number = 0; const std::string_view name : NumberedModules(record.design->dataflow.schedule.engine)) {
    const api::Shares shares = api::SharesOf(record.run.hardware->counters, ++number);
    out += fmt::format("{:>2} {:<22}{:>5.0f}%{:>8.0f}%{:>8.0f}%\n", number, name, 100 * shares.busy,
                       100 * shares.starved, 100 * shares.blocked);
  }
  if (record.run.profile) out += fmt::format("\n{}", LoopsTable(*record.design, *record.run.profile).Text());
  const api::Bottleneck bottleneck = api::FindBottleneck(*record.design, record.run);
  out += "\n";
  Line(out, "bottleneck", fmt::format("{}: {}", bottleneck.module, bottleneck.reason));
  if (!bottleneck.setting.empty()) Line(out, "try", bottleneck.setting);
}

}  // namespace

std::string DescribeDesign(const rtlgen::Design& design) {
  const ir::Schedule& s = design.dataflow.schedule;
  return fmt::format("{} on {}: {} x ({} vertex lanes, {} edge lanes, {}{}), {} MHz{}, holds {} vertices{}",
                     Name(s.preset), design.board.name, s.channels, s.vertex_lanes, s.edge_lanes,
                     s.IsScheduled() ? "scheduled" : fmt::format("{} banks", s.banks),
                     s.masters > 1 ? fmt::format(", {} masters", s.masters) : "", s.clock_mhz,
                     s.HasPortClock() ? fmt::format(" with ports at {}", s.port_clock_mhz) : "", s.chip_vertices,
                     design.why_this_engine.empty() ? "" : "; " + design.why_this_engine);
}

std::optional<std::string> WhyWeightsAreIgnored(const api::RunRecord& record) {
  if (record.graph.out_edges.weights.empty() || ReadsWeights(record.program)) return std::nullopt;
  return fmt::format("the graph has weights, but {} does not read them", record.program.name);
}

std::string RunSummary(const api::RunRecord& record) {
  std::string out;
  const graphs::Csr& edges = record.graph.out_edges;
  Line(out, "program", record.program.name);
  Line(out, "graph",
       fmt::format("{} vertices, {} edges; {}", edges.VertexCount(), edges.EdgeCount(), record.graph.reading));
  SummariseWeights(out, record);
  SummariseSources(out, record);
  if (record.design != nullptr) {
    Line(out, "design", DescribeDesign(*record.design));
    for (const rtlgen::Replacement& replacement : record.design->replaced)
      Line(out, "replaced",
           fmt::format("{} by {} (SHA-256 {:.12})", replacement.module, replacement.file, replacement.sha256));
  }
  if (record.run.hardware && record.run.hardware->is_partitioned)
    Line(out, "layout", "beyond the chip, so the vertices stay in DRAM");
  Line(out, "status", DescribeOutcome(record));
  if (const auto reached = api::VerticesReached(record.program, record.graph, record.run.inputs, record.run.results))
    Line(out, "reached", fmt::format("{} of {} vertices", *reached, edges.VertexCount()));
  for (const api::Output& output : api::ScalarOutputs(record.program, record.run.results)) {
    if (record.run.HasResults())
      Line(out, "result", fmt::format("{} = {}", output.name, output.Text(output.values[0], record.graph)));
  }
  if (record.run.hardware && record.run.HasResults()) {
    SummariseSpeed(out, record);
    if (record.run.IsModelled()) SummariseCauses(out, *record.run.hardware);
    SummariseModules(out, record);
  }
  return out;
}

}  // namespace edgemill::bench
