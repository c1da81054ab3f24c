#include "bench/cpu/algorithms.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

namespace edgemill::bench {
namespace {

using Indices = std::vector<GrB_Index>;
using Shared = std::shared_ptr<const Matrix>;

// `join` makes one entry of parallel edges.
Shared MatrixOf(GrB_Type type, GrB_Index size, const Indices& rows, const Indices& columns,
                const std::vector<float>& values, GrB_BinaryOp join) {
  const auto matrix = std::make_shared<Matrix>(type, size);
  if (!rows.empty())
    Must(GrB_Matrix_build_FP32(*matrix, rows.data(), columns.data(), values.data(), rows.size(), join));
  Must(GrB_Matrix_wait(*matrix, GrB_MATERIALIZE));
  return matrix;
}

Shared PatternOf(GrB_Index size, const Indices& rows, const Indices& columns) {
  return MatrixOf(GrB_BOOL, size, rows, columns, std::vector<float>(rows.size(), 1), GrB_LOR);
}

std::shared_ptr<const Vector> DenseOf(const std::vector<float>& values) {
  Indices all(values.size());
  std::iota(all.begin(), all.end(), 0);
  const auto vector = std::make_shared<Vector>(GrB_FP32, values.size());
  Must(GrB_Vector_build_FP32(*vector, all.data(), values.data(), values.size(), GrB_PLUS_FP32));
  return vector;
}

std::vector<float> OutDegrees(const CpuGraph& graph) {
  std::vector<uint32_t> counts(graph.problem.vertices);
  for (const GrB_Index source : graph.sources) ++counts[source];
  return {counts.begin(), counts.end()};
}

// Direction-optimising (Beamer, Asanovic and Patterson, 2012): a level pushes from its frontier, unless that has so
// many edges that it is quicker for each unreached vertex to look for one parent.
Solver Bfs(const CpuGraph& graph) {
  constexpr double kPullBeyond = 1.0 / 8, kPushBelow = 1.0 / 256;
  const GrB_Index size = graph.problem.vertices, source = graph.problem.source;
  const Shared out = PatternOf(size, graph.sources, graph.targets), in = PatternOf(size, graph.targets, graph.sources);
  return [=, degrees = DenseOf(OutDegrees(graph)), edges = static_cast<double>(graph.problem.edges)] {
    auto depth = std::make_unique<Vector>(GrB_UINT32, size);
    const Vector frontier(GrB_BOOL, size), its_degrees(GrB_FP32, size);
    Must(GxB_Vector_Option_set(*depth, GxB_SPARSITY_CONTROL, GxB_BITMAP));
    Must(GrB_Vector_setElement_BOOL(frontier, true, source));
    double unexplored = edges;
    bool pulls = false;
    for (uint32_t level = 0; const GrB_Index entries = frontier.Entries(); ++level) {
      Must(GrB_Vector_assign_UINT32(*depth, frontier, nullptr, level, GrB_ALL, size, GrB_DESC_S));
      const bool is_small = static_cast<double>(entries) < kPushBelow * static_cast<double>(size);
      if (!pulls && !is_small) {
        double ahead = 0;
        Must(GrB_Vector_assign(its_degrees, frontier, nullptr, *degrees, GrB_ALL, size, GrB_DESC_RS));
        Must(GrB_Vector_reduce_FP64(&ahead, nullptr, GrB_PLUS_MONOID_FP32, its_degrees, nullptr));
        pulls = ahead > kPullBeyond * unexplored;
        unexplored -= ahead;
      }
      pulls &= !is_small;
      Must(GxB_Vector_Option_set(frontier, GxB_SPARSITY_CONTROL, pulls ? GxB_BITMAP : GxB_SPARSE));
      Must(pulls ? GrB_mxv(frontier, *depth, nullptr, GxB_ANY_PAIR_BOOL, *in, frontier, GrB_DESC_RSC)
                 : GrB_vxm(frontier, *depth, nullptr, GxB_ANY_PAIR_BOOL, frontier, *out, GrB_DESC_RSC));
    }
    return depth;
  };
}

// As the shipped program: in binary32, but for the two sums over all vertices, and with the change of each iteration.
Solver PageRank(const CpuGraph& graph) {
  const auto [algorithm, size, edges, source, iterations, damping] = graph.problem;
  const Shared in = MatrixOf(GrB_FP32, size, graph.targets, graph.sources, std::vector<float>(edges, 1), GrB_PLUS_FP32);
  GrB_Index entries = 0;
  Must(GrB_Matrix_nvals(&entries, *in));
  // An entry counts parallel edges, and need not be read if there are none.
  const GrB_Semiring sum = entries == edges ? GxB_PLUS_SECOND_FP32 : GrB_PLUS_TIMES_SEMIRING_FP32;
  return [in, sum, degrees = OutDegrees(graph), size = size, iterations = iterations, damping = damping] {
    auto rank = std::make_unique<Vector>(GrB_FP32, size);
    const Vector given(GrB_FP32, size), incoming(GrB_FP32, size);
    const float even = 1 / static_cast<float>(size);
    for (const Vector* vector : {&std::as_const(*rank), &given, &incoming})
      Must(GrB_Vector_assign_FP32(*vector, nullptr, nullptr, 0, GrB_ALL, size, nullptr));
    float base = even;
    for (uint32_t iteration = 0;; ++iteration) {
      double in_sinks = 0, change = 0;
      {
        const Unpacked<float> ranks(*rank), gives(given), sums(incoming);
#pragma omp parallel for simd reduction(+ : in_sinks, change) if (parallel : size > 1 << 16)
        for (size_t vertex = 0; vertex < size; ++vertex) {
          const float next = base + damping * sums[vertex];
          change += std::abs(next - ranks[vertex]);
          in_sinks += degrees[vertex] == 0 ? next : 0;
          ranks[vertex] = next;
          gives[vertex] = next / degrees[vertex];
          sums[vertex] = 0;
        }
      }
      if (iteration == iterations || std::isnan(change)) return rank;
      base = (1 - damping) * even + damping * even * static_cast<float>(in_sinks);
      Must(GrB_mxv(incoming, nullptr, GrB_PLUS_FP32, sum, *in, given, nullptr));
    }
  };
}

// Bellman-Ford, from only the vertices whose distances have just fallen.
Solver ShortestPaths(const CpuGraph& graph) {
  const GrB_Index size = graph.problem.vertices, source = graph.problem.source;
  return [=, out = MatrixOf(GrB_FP32, size, graph.sources, graph.targets, graph.weights, GrB_MIN_FP32)] {
    auto distance = std::make_unique<Vector>(GrB_FP32, size);
    const Vector offered(GrB_FP32, size), is_shorter(GrB_BOOL, size), fallen(GrB_FP32, size);
    Must(GrB_Vector_assign_FP32(*distance, nullptr, nullptr, INFINITY, GrB_ALL, size, nullptr));
    Must(GrB_Vector_setElement_FP32(fallen, 0, source));
    while (fallen.Entries() > 0) {
      Must(GrB_Vector_assign(*distance, nullptr, GrB_MIN_FP32, fallen, GrB_ALL, size, nullptr));
      Must(GrB_vxm(offered, nullptr, nullptr, GrB_MIN_PLUS_SEMIRING_FP32, fallen, *out, nullptr));
      Must(GrB_Vector_eWiseMult_BinaryOp(is_shorter, nullptr, nullptr, GrB_LT_FP32, offered, *distance, nullptr));
      Must(GrB_Vector_apply(fallen, is_shorter, nullptr, GrB_IDENTITY_FP32, offered, GrB_DESC_R));
    }
    return distance;
  };
}

// FastSV (Zhang, Azad and Hu, 2020). Each round hooks trees onto the least grandparent of a neighbour, and shortens
// them.
Solver Components(const CpuGraph& graph) {
  const uint32_t size = graph.problem.vertices;
  Indices ends = graph.sources, others = graph.targets;
  ends.insert(ends.end(), graph.targets.begin(), graph.targets.end());
  others.insert(others.end(), graph.sources.begin(), graph.sources.end());
  return [size, both = PatternOf(size, ends, others)] {
    auto grandparent = std::make_unique<Vector>(GrB_UINT32, size);
    const Vector least(GrB_UINT32, size);
    Must(GrB_Vector_assign_UINT32(least, nullptr, nullptr, UINT32_MAX, GrB_ALL, size, nullptr));
    Must(GrB_Vector_apply_IndexOp_INT64(*grandparent, nullptr, nullptr, GrB_ROWINDEX_INT64, least, 0, nullptr));
    std::vector<uint32_t> parent(size);
    std::iota(parent.begin(), parent.end(), 0);
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      Must(GrB_mxv(least, nullptr, GrB_MIN_UINT32, GrB_MIN_SECOND_SEMIRING_UINT32, *both, *grandparent, nullptr));
      const Unpacked<uint32_t> grandparents(*grandparent), offers(least);
      for (uint32_t vertex = 0; vertex < size; ++vertex) {
        parent[parent[vertex]] = std::min(parent[parent[vertex]], offers[vertex]);
        parent[vertex] = std::min({parent[vertex], offers[vertex], grandparents[vertex]});
      }
      for (uint32_t vertex = 0; vertex < size; ++vertex)
        has_changed |= std::exchange(grandparents[vertex], parent[parent[vertex]]) != parent[parent[vertex]];
    }
    return grandparent;
  };
}

Solver Product(const CpuGraph& graph) {
  const GrB_Index size = graph.problem.vertices;
  return [size, matrix = MatrixOf(GrB_FP32, size, graph.sources, graph.targets, graph.weights, GrB_PLUS_FP32),
          x = DenseOf(graph.inputs)] {
    auto y = std::make_unique<Vector>(GrB_FP32, size);
    Must(GrB_Vector_assign_FP32(*y, nullptr, nullptr, 0, GrB_ALL, size, nullptr));
    Must(GrB_mxv(*y, nullptr, GrB_PLUS_FP32, GrB_PLUS_TIMES_SEMIRING_FP32, *matrix, *x, nullptr));
    return y;
  };
}

}  // namespace

Solver Prepare(const CpuGraph& graph) {
  constexpr std::array kAlgorithms{Bfs, PageRank, ShortestPaths, Components, Product};
  return kAlgorithms.at(static_cast<size_t>(graph.problem.algorithm))(graph);
}

}  // namespace edgemill::bench
