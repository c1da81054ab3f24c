// Times one igraph call for `edgemill bench`. A program of its own, so that nothing else loads or links igraph.
//
//   edgemill-igraph bfs|pagerank|sssp|wcc VERTICES ARGUMENT EDGES VALUES
//
// ARGUMENT is the source's rank or the damping. EDGES holds three doubles an edge: source, target and weight. VALUES
// gets a double for each vertex. It prints the least CPU time of a call in seconds, and igraph's version.
#include <igraph.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <limits>
#include <map>
#include <string>
#include <vector>

namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// An igraph container that starts empty and frees itself. igraph's default handler ends the process on an error, so no
// call's status is checked.
template <typename T, auto kInit, auto kDestroy, int... kSizes>
struct Owned : T {
  Owned() { kInit(this, kSizes...); }
  Owned(const Owned&) = delete;
  ~Owned() { kDestroy(this); }
};
using Integers = Owned<igraph_vector_int_t, igraph_vector_int_init, igraph_vector_int_destroy, 0>;
using Reals = Owned<igraph_vector_t, igraph_vector_init, igraph_vector_destroy, 0>;
using Matrix = Owned<igraph_matrix_t, igraph_matrix_init, igraph_matrix_destroy, 0, 0>;

struct Problem {
  igraph_t graph;
  Reals weights;
  double argument = 0;
  std::vector<double> values;

  igraph_integer_t Source() const { return static_cast<igraph_integer_t>(argument); }
};

double CpuSeconds() {
  timespec now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

// The CPU clock may not move during a short call, so calls are timed in batches that outlast its resolution.
template <typename Call>
double SecondsPerCall(const Call& call) {
  constexpr double kShortestBatch = 0.02;
  const double start = CpuSeconds();
  for (int64_t calls = 1;; calls *= 2) {
    for (int64_t done = calls / 2; done < calls; ++done) call();
    if (const double seconds = CpuSeconds() - start; seconds >= kShortestBatch)
      return seconds / static_cast<double>(calls);
  }
}

template <typename Call>
double LeastSeconds(const Call& call) {
  return std::min({SecondsPerCall(call), SecondsPerCall(call), SecondsPerCall(call)});
}

double Bfs(Problem& p) {
  Integers order;
  Integers layers;
  const double seconds =
      LeastSeconds([&] { igraph_bfs_simple(&p.graph, p.Source(), IGRAPH_OUT, &order, &layers, nullptr); });
  for (igraph_integer_t depth = 0; depth + 1 < igraph_vector_int_size(&layers); ++depth) {
    for (igraph_integer_t i = VECTOR(layers)[depth]; i < VECTOR(layers)[depth + 1]; ++i)
      p.values[VECTOR(order)[i]] = static_cast<double>(depth);
  }
  return seconds;
}

double PageRank(Problem& p) {
  Reals ranks;
  const double seconds = LeastSeconds([&] {
    igraph_pagerank(&p.graph, IGRAPH_PAGERANK_ALGO_PRPACK, &ranks, nullptr, igraph_vss_all(), true, p.argument, nullptr,
                    nullptr);
  });
  igraph_vector_copy_to(&ranks, p.values.data());
  return seconds;
}

double ShortestPaths(Problem& p) {
  Matrix distances;
  const double seconds = LeastSeconds([&] {
    igraph_distances_dijkstra(&p.graph, &distances, igraph_vss_1(p.Source()), igraph_vss_all(), &p.weights, IGRAPH_OUT);
  });
  igraph_matrix_copy_to(&distances, p.values.data());
  return seconds;
}

double Components(Problem& p) {
  Integers membership;
  const double seconds =
      LeastSeconds([&] { igraph_connected_components(&p.graph, &membership, nullptr, nullptr, IGRAPH_WEAK); });
  std::map<igraph_integer_t, double> smallest;
  for (size_t vertex = 0; vertex < p.values.size(); ++vertex)
    p.values[vertex] = smallest.try_emplace(VECTOR(membership)[vertex], static_cast<double>(vertex)).first->second;
  return seconds;
}

void ReadGraph(const char* file, Problem& p) {
  Integers ends;
  std::ifstream in(file, std::ios::binary);
  for (std::array<double, 3> edge{}; in.read(reinterpret_cast<char*>(edge.data()), sizeof edge);) {
    for (const double end : {edge[0], edge[1]}) igraph_vector_int_push_back(&ends, static_cast<igraph_integer_t>(end));
    igraph_vector_push_back(&p.weights, edge[2]);
  }
  igraph_create(&p.graph, &ends, static_cast<igraph_integer_t>(p.values.size()), IGRAPH_DIRECTED);
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, double (*)(Problem&)> algorithms{
      {"bfs", Bfs}, {"pagerank", PageRank}, {"sssp", ShortestPaths}, {"wcc", Components}};
  if (argc != 6 || !algorithms.contains(argv[1])) {
    std::fputs("This program is run by `edgemill bench`.\n", stderr);
    return 2;
  }
  Problem problem{.argument = std::stod(argv[3]), .values = std::vector<double>(std::stoul(argv[2]), kInfinity)};
  ReadGraph(argv[4], problem);
  const double seconds = algorithms.at(argv[1])(problem);
  igraph_destroy(&problem.graph);
  std::ofstream out(argv[5], std::ios::binary);
  out.write(reinterpret_cast<const char*>(problem.values.data()),
            static_cast<std::streamsize>(problem.values.size() * sizeof(double)));
  const char* version = nullptr;
  igraph_version(&version, nullptr, nullptr, nullptr);
  std::printf("%.9f %s\n", seconds, version);
  return out.flush() ? 0 : 1;
}
