#include "graphs/generators.h"

#include <fmt/core.h>

#include <array>
#include <numeric>

#include "graphs/edge_buffer.h"
#include "graphs/text/numbers.h"
#include "support/refuse.h"

namespace edgemill::graphs {
namespace {

constexpr uint64_t kEdgesPerVertex = 16;
constexpr uint32_t kMaxScale = 27;    // The next has 2^32 edges.
constexpr uint32_t kMaxSide = 32768;  // 2^30 vertices.

// SplitMix64 (Steele, Lea and Flood, 2014). The standard library's distributions differ between platforms.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t Next() {
    uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  uint32_t Below(uint32_t bound) { return static_cast<uint32_t>(Next() % bound); }

 private:
  uint64_t state_;
};

// Each bit of an edge's ends picks a quadrant of the matrix, with Graph500's probabilities 0.57, 0.19, 0.19 and 0.05.
EdgeEnds KroneckerEdge(uint32_t scale, Random& random) {
  constexpr auto kShare = [](uint32_t percent) { return (percent * 65536 + 50) / 100; };
  EdgeEnds edge;
  uint64_t bits = 0;
  for (uint32_t level = 0; level < scale; ++level, bits >>= 16) {
    if (level % 4 == 0) bits = random.Next();
    const uint32_t draw = bits & 0xffff;
    const uint32_t quadrant = (draw >= kShare(57)) + (draw >= kShare(76)) + (draw >= kShare(95));
    edge = {edge.source * 2 + quadrant / 2, edge.target * 2 + quadrant % 2};
  }
  return edge;
}

void AddKronecker(uint32_t scale, Random random, EdgeBuffer& edges) {
  std::vector<VertexRank> labels(size_t{1} << scale);
  std::iota(labels.begin(), labels.end(), 0);
  for (uint32_t i = 1; i < labels.size(); ++i) std::swap(labels[i], labels[random.Below(i + 1)]);
  while (edges.Size() < kEdgesPerVertex << scale) {
    const auto [source, target] = KroneckerEdge(scale, random);
    edges.Add(source, target);
  }
  edges.Renumber(labels);
}

void AddUniform(uint32_t scale, Random random, EdgeBuffer& edges) {
  const uint32_t mask = (uint32_t{1} << scale) - 1;
  while (edges.Size() < kEdgesPerVertex << scale) {
    const uint64_t bits = random.Next();
    edges.Add(static_cast<uint32_t>(bits >> 32) & mask, static_cast<uint32_t>(bits) & mask);
  }
}

void AddGrid(uint32_t side, EdgeBuffer& edges) {
  for (VertexRank vertex = 0; vertex < side * side; ++vertex) {
    if (vertex / side > 0) edges.Add(vertex, vertex - side);
    if (vertex % side > 0) edges.Add(vertex, vertex - 1);
    if (vertex % side + 1 < side) edges.Add(vertex, vertex + 1);
    if (vertex / side + 1 < side) edges.Add(vertex, vertex + side);
  }
}

uint32_t ParseSize(std::string_view description, std::string_view what, uint32_t least, uint32_t most) {
  const std::optional<uint64_t> size = ParseUnsigned(description.substr(description.find(':') + 1));
  if (!size || *size < least || *size > most)
    RefuseAt(description, "the {} must be a whole number from {} to {}", what, least, most);
  return static_cast<uint32_t>(*size);
}

uint32_t SideOf(std::string_view description) { return ParseSize(description, "side", 1, kMaxSide); }
uint32_t ScaleOf(std::string_view description) { return ParseSize(description, "scale", 0, kMaxScale); }

}  // namespace

std::optional<GraphSize> GeneratedSize(std::string_view description) {
  if (description.starts_with("grid:")) {
    const uint64_t side = SideOf(description);
    return GraphSize{side * side, 4 * side * (side - 1)};
  }
  if (!description.starts_with("kron:") && !description.starts_with("uniform:")) return std::nullopt;
  return GraphSize{uint64_t{1} << ScaleOf(description), kEdgesPerVertex << ScaleOf(description)};
}

std::optional<Graph> Generate(std::string_view description, const ReadOptions& options) {
  const std::optional<GraphSize> size = GeneratedSize(description);
  if (!size) return std::nullopt;
  RequireRoom(description, *size, options.memory_bytes);
  const auto vertices = static_cast<uint32_t>(size->vertices);
  EdgeBuffer edges(std::string(description), options.memory_bytes);
  Graph graph;
  if (description.starts_with("grid:")) {
    AddGrid(SideOf(description), edges);
    graph.undirected = true;
    graph.reading = fmt::format("generated: a grid of {0} by {0}, linked both ways", SideOf(description));
  } else {
    const bool kronecker = description.starts_with("kron:");
    const uint32_t scale = ScaleOf(description);
    (kronecker ? AddKronecker : AddUniform)(scale, Random(options.seed), edges);
    graph.reading =
        fmt::format("generated: {}, scale {}, seed {}", kronecker ? "Kronecker" : "uniform", scale, options.seed);
  }
  graph.out_edges = std::move(edges).Finish(vertices);
  graph.names = VertexNames::Consecutive(0, vertices);
  return graph;
}

}  // namespace edgemill::graphs
