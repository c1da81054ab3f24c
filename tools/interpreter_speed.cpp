// Times the reference interpreter against plain C++ loops: interpreter-speed GRAPH [ITERATIONS].
// Shows how traversals scale with a path's length: interpreter-speed --paths [MOST_VERTICES [PROGRAM...]].
#include <fmt/core.h>

#include <cmath>
#include <ctime>
#include <numeric>
#include <random>

#include "api/values/bindings.h"
#include "dsl/load_program.h"
#include "graphs/read.h"
#include "ir/value_text.h"
#include "reference/interpreter.h"

namespace edgemill {
namespace {

// The least processor time of three runs.
double Seconds(const std::function<void()>& work) {
  std::clock_t least = std::numeric_limits<std::clock_t>::max();
  for (int run = 0; run < 3; ++run) {
    const std::clock_t start = std::clock();
    work();
    least = std::min(least, std::clock() - start);
  }
  return static_cast<double>(least) / CLOCKS_PER_SEC;
}

std::vector<float> PlainPageRank(const graphs::Csr& out_edges, int iterations) {
  const graphs::Csr in_edges = graphs::Transpose(out_edges);
  const uint32_t count = out_edges.VertexCount();
  std::vector<float> rank(count, 1 / static_cast<float>(count));
  std::vector<float> share(count);
  for (int iteration = 0; iteration < iterations; ++iteration) {
    double in_sinks = 0;
    for (uint32_t v = 0; v < count; ++v) {
      share[v] = rank[v] / static_cast<float>(out_edges.Degree(v));
      if (out_edges.Degree(v) == 0) in_sinks += rank[v];
    }
    const auto base = static_cast<float>((0.15 + 0.85 * in_sinks) / count);
    for (uint32_t v = 0; v < count; ++v) {
      double sum = 0;
      for (uint32_t edge = in_edges.offsets[v]; edge < in_edges.offsets[v + 1]; ++edge)
        sum += share[in_edges.neighbors[edge]];
      rank[v] = base + 0.85F * static_cast<float>(sum);
    }
  }
  return rank;
}

ir::Results Time(const std::string& name, const graphs::Graph& graph, const api::Settings& settings, double& seconds) {
  const ir::Program program = dsl::LoadProgram(name);
  const ir::Inputs inputs = api::Bind(program, graph, settings);
  ir::Results results;
  seconds = Seconds([&] { results = reference::Interpret(program, graph, inputs).results; });
  fmt::print("{}: {} iterations in {:.3f} s, {:.1f} ns an edge\n", name, results.iterations, seconds,
             1e9 * seconds / static_cast<double>(results.edges_processed));
  return results;
}

void Measure(const graphs::Graph& graph, int iterations) {
  double seconds = 0;
  Time("bfs", graph, {}, seconds);
  const api::Settings settings{.parameters = {{"iterations", std::to_string(iterations)}, {"tolerance", "0"}}};
  const std::vector<ir::Bits> ranks = Time("pagerank", graph, settings, seconds).properties.begin()->second;
  std::vector<float> plain;
  const double plain_seconds = Seconds([&] { plain = PlainPageRank(graph.out_edges, iterations); });
  double worst = 0;
  for (size_t v = 0; v < plain.size(); ++v)
    worst = std::max(worst, std::abs(ir::ToDouble(ir::kFloat32, ranks[v]) / plain[v] - 1));
  fmt::print("plain C++ pagerank: {:.3f} s, so the interpreter takes {:.2f} times as long; ranks agree within {:.1e}\n",
             plain_seconds, seconds / plain_seconds, worst);
}

// Its vertices come in a random order, after vertex 0.
graphs::Graph ShuffledPath(uint32_t vertices) {
  std::vector<uint32_t> order(vertices);
  std::iota(order.begin(), order.end(), 0);
  std::mt19937_64 random(1);
  for (uint32_t i = 1; i < vertices; ++i) std::swap(order[i], order[1 + random() % i]);
  std::vector<graphs::Edge> edges;
  for (uint32_t i = 1; i < vertices; ++i) edges.push_back({order[i - 1], order[i]});
  return graphs::GraphFromEdges(vertices, edges);
}

void MeasurePaths(uint64_t most_vertices, std::vector<std::string> programs) {
  if (programs.empty()) programs = {"bfs", "bfs-tree", "sssp", "wcc"};
  for (const std::string& name : programs) {
    const ir::Program program = dsl::LoadProgram(name);
    for (uint64_t vertices = 10000; vertices <= most_vertices; vertices *= 10) {
      const graphs::Graph path = ShuffledPath(static_cast<uint32_t>(vertices));
      const ir::Inputs inputs = api::Bind(program, path, {});
      reference::Reference run;
      const double seconds = Seconds([&] { run = reference::Interpret(program, path, inputs); });
      fmt::print("{} on a path of {}: {} iterations in {:.3f} s, {} vertices evaluated\n", name, vertices,
                 run.results.iterations, seconds, run.vertices_evaluated);
    }
  }
}

}  // namespace
}  // namespace edgemill

int main(int argc, char** argv) try {
  if (argc < 2)
    throw std::invalid_argument("usage: interpreter-speed GRAPH [ITERATIONS] | --paths [MOST_VERTICES [PROGRAM...]]");
  if (std::string_view(argv[1]) == "--paths") {
    edgemill::MeasurePaths(argc > 2 ? std::stoul(argv[2]) : 1000000, {argv + std::min(argc, 3), argv + argc});
  } else {
    edgemill::Measure(edgemill::graphs::ReadGraph(argv[1]), argc > 2 ? std::stoi(argv[2]) : 50);
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
