#include "bench/measurement.h"

#include <algorithm>
#include <cmath>

namespace edgemill::bench {
namespace {

// The mean under `forward`, mapped back. A rate that one row lacks has no mean.
Rates MeanRates(Rows rows, double (*forward)(double), double (*back)(double)) {
  Rates means;
  for (const Metric& metric : kMetrics) {
    if (!std::ranges::all_of(rows, [&](const Measurement& row) { return row.Rate(metric).has_value(); })) continue;
    double sum = 0;
    for (const Measurement& row : rows) sum += forward(*row.Rate(metric));
    means.*metric.rate = back(sum / static_cast<double>(rows.size()));
  }
  return means;
}

void AddCounters(const Measurement& run, double share_of_time, Measurement& sum) {
  sum.edges_processed += run.edges_processed;
  sum.compute_cycles += run.compute_cycles;
  sum.total_cycles += run.total_cycles;
  sum.memory_bytes += run.memory_bytes;
  for (size_t i = 0; i < run.modules.size(); ++i) {
    sum.modules[i].busy += share_of_time * run.modules[i].busy;
    sum.modules[i].starved += share_of_time * run.modules[i].starved;
    sum.modules[i].blocked += share_of_time * run.modules[i].blocked;
  }
}

}  // namespace

std::string Name(Outcome outcome) {
  constexpr std::array kNeverRun{"refused", "pruned", "pending"};
  const auto index = static_cast<size_t>(outcome);
  return std::string(outcome < Outcome::kRefused ? api::kStatusNames.at(index)
                                                 : kNeverRun.at(index - api::kStatusNames.size()));
}

Measurement OverSources(Rows runs) {
  const auto failed = std::ranges::find_if_not(runs, &Measurement::Ok);
  Measurement all = failed != runs.end() ? *failed : *std::ranges::max_element(runs, {}, &Measurement::milliseconds);
  all.sources = static_cast<uint32_t>(runs.size());
  all.reports.clear();
  for (const Measurement& run : runs) all.reports.insert(all.reports.end(), run.reports.begin(), run.reports.end());
  if (!all.Ok() || !all.milliseconds) return all;

  all.first_query_ms = runs.front().first_query_ms;
  all.layout_ms = 0;
  for (const Measurement& run : runs) all.layout_ms += run.layout_ms;
  for (const Measurement& run : all.IsSimulated() && all.first_query_ms ? runs.subspan(1) : Rows())
    all.later_query_ms = all.later_query_ms.value_or(0) + run.first_query_ms.value() / (all.sources - 1);
  const auto reciprocal = [](double rate) { return 1 / rate; };
  all.mteps = MeanRates(runs, reciprocal, reciprocal);
  double milliseconds = 0;
  for (const Measurement& run : runs) milliseconds += run.milliseconds.value();
  all.milliseconds = milliseconds / all.sources;
  all.edges_processed = all.compute_cycles = all.total_cycles = all.memory_bytes = 0;
  std::ranges::fill(all.modules, api::Shares{});
  for (const Measurement& run : runs) AddCounters(run, *run.milliseconds / milliseconds, all);
  return all;
}

Measurement OverGraphs(Rows runs) {
  const Measurement& first = runs.front();
  if (const auto failed = std::ranges::find_if_not(runs, &Measurement::Ok); failed != runs.end()) return *failed;
  if (runs.size() == 1) return first;
  std::optional<double> vs_cpu;
  if (std::ranges::all_of(runs, [](const Measurement& run) { return run.vs_cpu.has_value(); })) {
    for (const Measurement& run : runs)
      vs_cpu = vs_cpu.value_or(1) * std::pow(*run.vs_cpu, 1 / static_cast<double>(runs.size()));
  }
  return {.program = first.program,
          .graph = "geometric mean",
          .design = first.design,
          .platform = first.platform,
          .notes = first.mteps.per_run ? std::vector<std::string>() : first.notes,
          .mteps = MeanRates(
              runs, [](double rate) { return std::log(rate); }, [](double sum) { return std::exp(sum); }),
          .vs_cpu = vs_cpu,
          .schedule = first.schedule,
          .timing = first.timing,
          .model_error = first.model_error};
}

std::vector<Measurement> GeometricMeans(Rows rows) {
  std::vector<Measurement> means;
  const size_t graphs = GroupBy(rows, &Measurement::graph).size();
  for (const Group& of_program : GroupBy(rows, &Measurement::program)) {
    for (const Group& group : GroupBy(of_program, &Measurement::design)) {
      if (graphs < 2 || group.size() != graphs || !std::ranges::all_of(group, &Measurement::Ok)) continue;
      means.push_back(OverGraphs(group));
    }
  }
  return means;
}

std::vector<Measurement> WithMeans(Rows rows) {
  std::vector<Measurement> all;
  for (const Group& own : GroupBy(rows, &Measurement::program)) {
    for (const auto& part : {own, GeometricMeans(own)}) all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

const Metric& Headline(Rows rows) {
  if (std::ranges::any_of(rows, [](const Measurement& row) { return row.sources > 0; })) return kGraph500;
  const auto traverses = [](const Measurement& row) {
    return row.schedule && row.Ok() && (row.mteps.graph500 || !row.mteps.per_iteration);
  };
  return std::ranges::any_of(rows, traverses) ? kPerRun : kPerIteration;
}

std::vector<Group> GroupBy(Rows rows, std::string Measurement::*label) {
  std::vector<Group> groups;
  for (const Measurement& row : rows) {
    const auto group = std::ranges::find(groups, row.*label, [&](const Group& g) { return g.front().*label; });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(row);
  }
  return groups;
}

std::string Subject(const Measurement& row) { return row.program + " on " + row.graph + ", " + row.design; }

std::string Provenance(const Measurement& row) {
  if (row.platform == Platform::kCpu) return "measured on the CPU";
  if (!row.schedule) return "not simulated";
  const std::string source = row.model_error                   ? api::ModelLabel(*row.model_error)
                             : row.platform == Platform::kCard ? "on a card"
                                                               : "simulated";
  return source + ", timing " + std::string(Name(row.timing));
}

std::string Caveat(Rows rows) {
  const auto has = [&](Platform platform) {
    return std::ranges::any_of(rows, [&](const Measurement& row) { return row.schedule && row.platform == platform; });
  };
  std::string text;
  if (!has(Platform::kModel)) {
    text = "MTEPS of designs are simulated: cycles of the RTL on a model of the board, at the design's clock. ";
  } else {
    text =
        "Modelled MTEPS come from the cycle model, which runs no RTL; the percentage is above every error that was "
        "measured against the RTL. ";
    if (has(Platform::kSimulator)) text += "Simulated MTEPS are cycles of the RTL on a model of the board. ";
  }
  return text +
         "Timing says whether `edgemill synth` estimates that the design fits and meets its clock; unchecked, that it "
         "has not been run.";
}

}  // namespace edgemill::bench
