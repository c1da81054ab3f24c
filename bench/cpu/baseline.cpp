#include "bench/cpu/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <sstream>

#include "api/run/reach.h"
#include "api/values/user_value.h"
#include "graphs/text/words.h"
#include "ir/value_text.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/process.h"

namespace edgemill::bench {
namespace fs = std::filesystem;
namespace {

struct Counterpart {
  std::string_view algorithm;
  std::string_view parameter;  // The one that igraph is given.
  bool converges = false;      // Its values are a limit, which the reference only nears.
};

constexpr std::array<Counterpart, 4> kCounterparts{
    {{"bfs", "source"}, {"pagerank", "damping", true}, {"sssp", "source"}, {"wcc"}}};

constexpr double kLastChange = 1e-6;

struct CpuRun {
  double seconds = 0;
  std::string version;
  std::vector<double> values;
};

fs::path Helper() { return ThisInstallation().libraries / "edgemill-igraph"; }

void WriteEdges(std::ostream& out, const graphs::Csr& edges) {
  for (uint32_t vertex = 0; vertex < edges.VertexCount(); ++vertex) {
    for (uint32_t edge = edges.offsets[vertex]; edge < edges.offsets[vertex + 1]; ++edge) {
      const std::array<double, 3> row{static_cast<double>(vertex), static_cast<double>(edges.neighbors[edge]),
                                      edges.Weight(edge)};
      out.write(reinterpret_cast<const char*>(row.data()), sizeof row);
    }
  }
}

CpuRun RunIgraph(const std::string& algorithm, const graphs::Csr& edges, double argument) {
  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "edges", [&](std::ostream& out) { WriteEdges(out, edges); });
  CpuRun run;
  std::istringstream(RunTool(
      {{"env", "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", Helper(), algorithm, std::to_string(edges.VertexCount()),
        fmt::format("{}", argument), folder.Path() / "edges", folder.Path() / "values"}})) >>
      run.seconds >> run.version;
  const std::string bytes = ReadFile(folder.Path() / "values");
  run.values.resize(bytes.size() / sizeof(double));
  std::memcpy(run.values.data(), bytes.data(), run.values.size() * sizeof(double));
  return run;
}

// Why igraph's values are not the reference's; empty if they are.
std::string Disagreement(const api::Output& property, const graphs::Graph& graph, const std::vector<double>& values,
                         std::optional<double> summed_tolerance) {
  // Binary32 against binary64.
  const double tolerance = property.type == ir::kFloat32 ? 1e-4 : 0;
  double total_error = 0;
  for (uint32_t vertex = 0; vertex < property.values.size(); ++vertex) {
    const bool unreached = property.IsUnreached(property.values[vertex]);
    const double expected = unreached ? INFINITY : ir::ToDouble(property.type, property.values[vertex]);
    const double actual = values.at(vertex);
    if (actual == expected) continue;
    const double error = std::abs(actual - expected);
    total_error += error;
    if (summed_tolerance ? total_error <= tolerance + *summed_tolerance : !unreached && error <= tolerance * expected)
      continue;
    return fmt::format("igraph's {} of vertex {} is {}, and the reference's is {}", property.name,
                       graph.names.Name(vertex), actual, expected);
  }
  return "";
}

}  // namespace

bool HasCpuBaseline() { return fs::exists(Helper()); }

bool HasCpuCounterpart(std::string_view algorithm) {
  return std::ranges::count(kCounterparts, algorithm, &Counterpart::algorithm) != 0;
}

Measurement MeasureOnCpu(const ir::Program& algorithm, const graphs::Graph& graph, api::Settings settings) {
  const Counterpart& counterpart = *std::ranges::find(kCounterparts, algorithm.name, &Counterpart::algorithm);
  settings.max_iterations.reset();
  if (counterpart.converges)
    settings.parameters.insert(settings.parameters.end(),
                               {{"iterations", "2000"}, {"tolerance", fmt::format("{}", kLastChange)}});
  const api::Run reference = api::RunReference(algorithm, graph, settings);
  if (!reference.HasResults())
    return {.design = "igraph", .platform = Platform::kCpu, .status = Outcome::kFailed, .notes = reference.problems};
  double argument = 0;
  for (size_t i = 0; i < algorithm.parameters.size(); ++i) {
    const ir::Parameter& parameter = algorithm.parameters[i];
    if (parameter.name == counterpart.parameter)
      argument = ir::ToDouble(parameter.type, reference.inputs.parameters[i][0]);
  }
  const CpuRun run = RunIgraph(algorithm.name, graph.out_edges, argument);

  Measurement row{.design = "igraph " + run.version,
                  .platform = Platform::kCpu,
                  .vertices = graph.out_edges.VertexCount(),
                  .edges = graph.out_edges.EdgeCount()};
  // After an iteration that changed the ranks by c in all, they are within c / (1 - damping) of their limit.
  std::optional<double> summed_tolerance;
  if (counterpart.converges) summed_tolerance = kLastChange / std::max(1 - argument, 1e-3);
  const api::Output expected = api::PropertyOutputs(algorithm, reference.results).front();
  const std::string problem = Disagreement(expected, graph, run.values, summed_tolerance);
  if (!problem.empty()) {
    row.status = Outcome::kMismatch;
    row.notes = {problem};
    return row;
  }
  row.milliseconds = 1e3 * run.seconds;
  row.mteps.per_run = static_cast<double>(row.edges) / (1e6 * run.seconds);
  if (const auto reached = api::EdgesReached(algorithm, graph, reference.results))
    row.mteps.graph500 = static_cast<double>(*reached) / (1e6 * run.seconds);
  return row;
}

std::string CpuName() {
  std::ifstream lines("/proc/cpuinfo");
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("model name")) return std::string(graphs::Trim(line.substr(line.find(':') + 1)));
  }
  return "";
}

}  // namespace edgemill::bench
