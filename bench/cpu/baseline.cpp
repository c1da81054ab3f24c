#include "bench/cpu/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <fstream>
#include <sstream>

#include "api/run/check.h"
#include "api/run/reach.h"
#include "bench/cpu/problem.h"
#include "graphs/text/words.h"
#include "reference/compare.h"
#include "support/files.h"
#include "support/installation.h"
#include "support/process.h"

namespace edgemill::bench {
namespace fs = std::filesystem;
namespace {

// In the order of CpuAlgorithm.
constexpr auto kCounterparts = std::to_array<std::string_view>({"bfs", "pagerank", "sssp", "wcc", "spmv"});

// GraphBLAS adds a hub's terms one after another in binary32.
constexpr reference::Tolerance kCpuTolerance{.relative = 1e-3};

struct CpuRun {
  double seconds = 0;
  std::string version;
  int threads = 0;
  std::vector<ir::Bits> values;
};

fs::path Helper() { return ThisInstallation().libraries / "edgemill-graphblas"; }

CpuProblem ProblemOf(const ir::Program& algorithm, const graphs::Csr& edges, const ir::Inputs& inputs,
                     uint64_t iterations) {
  const auto given = [&](std::string_view name) {
    const size_t index =
        std::ranges::find(algorithm.parameters, name, &ir::Parameter::name) - algorithm.parameters.begin();
    return index < inputs.parameters.size() ? static_cast<uint32_t>(inputs.parameters[index][0]) : 0;
  };
  return {static_cast<CpuAlgorithm>(std::ranges::find(kCounterparts, algorithm.name) - kCounterparts.begin()),
          edges.VertexCount(),
          edges.EdgeCount(),
          given("source"),
          static_cast<uint32_t>(iterations),
          std::bit_cast<float>(given("damping"))};
}

CpuRun RunGraphBlas(const CpuProblem& problem, const graphs::Csr& edges, const ir::Inputs& inputs) {
  std::vector<float> weights(problem.edges);
  for (uint32_t edge = 0; edge < problem.edges; ++edge) weights[edge] = static_cast<float>(edges.Weight(edge));
  std::vector<uint32_t> words(problem.vertices);
  if (!inputs.columns.empty())
    words.assign(inputs.columns.begin()->second.begin(), inputs.columns.begin()->second.end());
  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "problem", [&](std::ostream& out) {
    for (const std::span<const std::byte> part :
         {std::as_bytes(std::span(&problem, size_t{1})), std::as_bytes(std::span(edges.offsets)),
          std::as_bytes(std::span(edges.neighbors)), std::as_bytes(std::span(weights)),
          std::as_bytes(std::span(words))})
      out.write(reinterpret_cast<const char*>(part.data()), std::ssize(part));
  });
  CpuRun run;
  std::istringstream(RunTool({{Helper(), folder.Path() / "problem", folder.Path() / "values"}})) >> run.seconds >>
      run.version >> run.threads;
  const std::string bytes = ReadFile(folder.Path() / "values");
  std::memcpy(words.data(), bytes.data(), std::min(bytes.size(), 4 * words.size()));
  run.values.assign(words.begin(), words.end());
  return run;
}

}  // namespace

bool HasCpuBaseline() { return fs::exists(Helper()); }

bool HasCpuCounterpart(std::string_view algorithm) { return std::ranges::count(kCounterparts, algorithm) != 0; }

Measurement MeasureOnCpu(const ir::Program& algorithm, const graphs::Graph& graph, const api::Settings& settings) {
  const graphs::Csr& edges = graph.out_edges;
  Measurement row{
      .design = "GraphBLAS", .platform = Platform::kCpu, .vertices = edges.VertexCount(), .edges = edges.EdgeCount()};
  ir::Inputs inputs = api::Bind(algorithm, graph, settings);
  inputs.max_iterations = UINT32_MAX;
  const reference::Reference reference =
      api::InterpretWithProgress(algorithm, graph, inputs, {.tolerance = kCpuTolerance});
  if (reference.failure) {
    std::tie(row.status, row.notes) = std::pair(Outcome::kFailed, std::vector{*reference.failure});
    return row;
  }
  const CpuProblem problem = ProblemOf(algorithm, edges, inputs, reference.results.iterations);
  CpuRun run = RunGraphBlas(problem, edges, inputs);
  row.design = fmt::format("GraphBLAS {}, {}", run.version,
                           run.threads == 1 ? "1 thread" : fmt::format("up to {} threads", run.threads));
  ir::Results actual = reference.results;
  actual.properties.begin()->second = std::move(run.values);
  row.notes = reference::Compare(algorithm, graph, reference, actual);
  if (!row.notes.empty()) {
    row.status = Outcome::kMismatch;
    return row;
  }
  const double microseconds = 1e6 * run.seconds;
  row.milliseconds = 1e3 * run.seconds;
  row.mteps.per_run = static_cast<double>(row.edges) / microseconds;
  if (problem.algorithm == CpuAlgorithm::kPageRank || problem.algorithm == CpuAlgorithm::kProduct)
    row.mteps.per_iteration = *row.mteps.per_run * problem.iterations;
  if (const auto reached = api::EdgesReached(algorithm, graph, reference.results))
    row.mteps.graph500 = static_cast<double>(*reached) / microseconds;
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
