#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/run/metrics.h"
#include "api/workbench/replacing.h"

namespace edgemill::bench {

enum class Platform : uint8_t { kSimulator, kCard, kInterpreter, kCpu, kModel };

// A run's statuses, and then those of what was never run.
enum class Outcome : uint8_t {
  kOk,
  kMismatch,
  kHung,
  kNotConverged,
  kMemoryError,
  kFailed,
  kBreach,
  kRefused,
  kPruned,
  kPending
};
std::string Name(Outcome outcome);

// In MTEPS, as a run's report defines them. A run that failed, or may not quote its clock, has none.
struct Rates {
  std::optional<double> per_iteration;
  std::optional<double> per_run;
  std::optional<double> graph500;
  std::optional<double> end_to_end;
};

struct Metric {
  std::string_view name;
  std::string_view meaning;
  std::optional<double> Rates::*rate;
};

inline constexpr Metric kPerIteration{"per_iteration", "edges x iterations / compute time", &Rates::per_iteration};
inline constexpr Metric kPerRun{"per_run", "the graph's edges, once / compute time", &Rates::per_run};
inline constexpr Metric kGraph500{"graph500", "edges that leave a reached vertex / compute time", &Rates::graph500};
inline constexpr Metric kEndToEnd{"end_to_end", "edges / (total time + modelled PCIe copies)", &Rates::end_to_end};
inline constexpr std::array kMetrics{kPerIteration, kPerRun, kGraph500, kEndToEnd};

// What tables and charts show of a run, or of several that differ only in their source.
struct Measurement {
  std::string program;
  std::string graph;
  std::string design;
  Platform platform = Platform::kSimulator;
  Outcome status = Outcome::kOk;
  std::vector<std::string> notes;  // Problems, and then warnings.
  Rates mteps;
  std::optional<double> milliseconds;  // Of compute, if there are rates.
  std::optional<double> vs_cpu;        // The CPU baseline's time over that.
  // Of a graph that stays loaded, a query's end-to-end time: the first one's, and the mean of the others'.
  std::optional<double> first_query_ms, later_query_ms;
  double layout_ms = 0;  // Measured on the host, over all its runs.
  uint32_t sources = 0;  // How many seeded sources the figures are means over; 0 for a single run.

  uint64_t vertices = 0;
  uint64_t edges = 0;
  std::string program_checksum;
  std::string graph_checksum;
  std::vector<std::string> reports;  // Each run's JSON.

  // The rest is of hardware only.
  std::optional<ir::Schedule> schedule;
  rtlgen::Timing timing = rtlgen::Timing::kUnchecked;
  std::optional<double> model_error;  // As the report has it.
  std::string board;
  target::Beat beat;
  double channel_gb_s = 0;
  uint64_t edges_processed = 0;
  uint64_t compute_cycles = 0;
  uint64_t total_cycles = 0;
  uint64_t memory_bytes = 0;
  std::vector<api::Shares> modules;
  std::string bottleneck;  // A module's name.
  std::string advice;
  std::map<std::string, std::string> replaced;  // The hash of each replaced module's file.
  // Where a suite compares designs with and without replacements: the cost of the modules that differ.
  std::optional<api::ModulesCost> modules_cost;

  bool Ok() const { return status == Outcome::kOk; }
  bool IsSimulated() const { return schedule && platform == Platform::kSimulator; }
  std::optional<double> Rate(const Metric& metric) const { return mteps.*metric.rate; }
};

using Rows = std::span<const Measurement>;

// Runs from several sources as one: harmonic means of the rates and the mean of the times. If a run failed, so has
// this.
Measurement OverSources(Rows runs);

// One design's runs on several graphs as one, with the geometric means of the rates. If a run failed or is missing,
// this is that run.
Measurement OverGraphs(Rows runs);

// For each program and design that ran on every one of several graphs, the geometric means of its rates.
std::vector<Measurement> GeometricMeans(Rows rows);
// Each program's rows, and then its geometric means.
std::vector<Measurement> WithMeans(Rows rows);

// The figure by which one program's rows are compared: per_iteration for full sweeps, and per_run for traversals, or
// graph500 over seeded sources.
const Metric& Headline(Rows rows);

// The rows that share each label, in the order of their first rows.
using Group = std::vector<Measurement>;
std::vector<Group> GroupBy(Rows rows, std::string Measurement::*label);

// Such as "bfs on wiki-Vote, paper".
std::string Subject(const Measurement& row);

// How a figure was obtained, such as "simulated, timing met".
std::string Provenance(const Measurement& row);

// What a table or a page says of how these figures were obtained.
std::string Caveat(Rows rows);

}  // namespace edgemill::bench
