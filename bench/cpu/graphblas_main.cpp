// Times one algorithm for `edgemill bench`. A program of its own, so that nothing else loads or links GraphBLAS.
//
//   edgemill-graphblas PROBLEM VALUES
//
// PROBLEM is as problem.h has it. VALUES gets the bits of each vertex's result, or all ones if it has none. It prints
// the least time of a call in seconds, the library's version and the most threads that were tried.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>

#include "bench/cpu/algorithms.h"
#include "bench/cpu/threads.h"

namespace edgemill::bench {
namespace {

template <typename T>
std::vector<T> ReadArray(std::istream& in, size_t count) {
  std::vector<T> items(count);
  in.read(reinterpret_cast<char*>(items.data()), static_cast<std::streamsize>(count * sizeof(T)));
  return items;
}

CpuGraph ReadProblem(const char* file) {
  std::ifstream in(file, std::ios::binary);
  in.exceptions(std::ios::failbit);
  CpuGraph graph{ReadArray<CpuProblem>(in, 1).front()};
  const auto offsets = ReadArray<uint32_t>(in, graph.problem.vertices + size_t{1});
  for (uint32_t vertex = 0; vertex < graph.problem.vertices; ++vertex)
    graph.sources.resize(offsets[vertex + 1], vertex);
  for (const uint32_t target : ReadArray<uint32_t>(in, graph.problem.edges)) graph.targets.push_back(target);
  graph.weights = ReadArray<float>(in, graph.problem.edges);
  graph.inputs = ReadArray<float>(in, graph.problem.vertices);
  return graph;
}

// Of five calls or more, over a tenth of a second or more.
double LeastSeconds(const Solver& solve) {
  double least = HUGE_VAL, total = 0;
  for (int calls = 0; calls < 5 || total < 0.1; ++calls) {
    const auto start = std::chrono::steady_clock::now();
    solve()->Finish();
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    least = std::min(least, seconds);
    total += seconds;
  }
  return least;
}

void WriteValues(const Vector& result, const CpuProblem& problem, const char* file) {
  GrB_Index count = result.Entries();
  std::vector<GrB_Index> vertices(count);
  std::vector<uint32_t> found(count), values(problem.vertices, UINT32_MAX);
  const bool is_whole = problem.algorithm == CpuAlgorithm::kBfs || problem.algorithm == CpuAlgorithm::kComponents;
  Must(is_whole
           ? GrB_Vector_extractTuples_UINT32(vertices.data(), found.data(), &count, result)
           : GrB_Vector_extractTuples_FP32(vertices.data(), reinterpret_cast<float*>(found.data()), &count, result));
  for (size_t index = 0; index < count; ++index) values[vertices[index]] = found[index];
  std::ofstream out(file, std::ios::binary);
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out.write(reinterpret_cast<const char*>(values.data()), static_cast<std::streamsize>(4 * values.size())).flush();
}

void Measure(const char* problem_file, const char* values_file) {
  Must(GrB_init(GrB_NONBLOCKING));
  const CpuGraph graph = ReadProblem(problem_file);
  const Solver solve = Prepare(graph);
  WriteValues(*solve(), graph.problem, values_file);
  int most_threads = 0;
  Must(GxB_Global_Option_get(GxB_GLOBAL_NTHREADS, &most_threads));
  const double seconds = LeastSecondsOverThreads(most_threads, [&](int threads) {
    Must(GxB_Global_Option_set(GxB_GLOBAL_NTHREADS, threads));
    return LeastSeconds(solve);
  });
  std::printf("%.9f %d.%d.%d %d\n", seconds, GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB,
              most_threads);
}

}  // namespace
}  // namespace edgemill::bench

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("This program is run by `edgemill bench`.");
  edgemill::bench::Measure(argv[1], argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
