#include "host/scheduled/source_groups.h"

#include <algorithm>

namespace edgemill::host {
namespace {

// Which tiles read a vertex, apart from the busiest. That one reads nearly all.
struct Readership {
  uint16_t lightest = 0;
  bool has_others = false;
  bool is_read = false;

  void Add(uint16_t tile) {
    has_others |= tile != 0 && lightest != 0 && tile != lightest;
    lightest = std::max(lightest, tile);
    is_read = true;
  }
  // So each tile reads a first part of those that have others, and one stretch of the rest.
  uint32_t Rank() const { return uint32_t{!is_read} << 17 | uint32_t{!has_others} << 16 | (UINT16_MAX - lightest); }
};

}  // namespace

void GroupSources(const ir::Dataflow& design, EdgeSets& edges, const std::vector<uint16_t>& tiles,
                  std::vector<graphs::VertexRank>& order) {
  std::vector<Readership> readerships(order.size());
  for (const ir::EdgeUse& use : design.host.edges) {
    const graphs::Csr& readers = edges.Readers(use.direction);
    for (graphs::VertexRank vertex = 0; vertex < order.size(); ++vertex) {
      for (const graphs::VertexRank reader : readers.Row(vertex)) readerships[vertex].Add(tiles[reader]);
    }
  }
  // The busiest tile keeps its order, in which narrow words reach most edges.
  const auto lighter = std::ranges::find_if(order, [&](graphs::VertexRank vertex) { return tiles[vertex] != 0; });
  std::vector<std::pair<uint64_t, graphs::VertexRank>> keyed;
  keyed.reserve(order.end() - lighter);
  for (auto vertex = lighter; vertex != order.end(); ++vertex) {
    const uint64_t group = uint64_t{tiles[*vertex]} << 18 | readerships[*vertex].Rank();
    keyed.emplace_back(group << 30 | keyed.size(), *vertex);
  }
  std::ranges::sort(keyed);
  std::ranges::transform(keyed, lighter, [](const auto& entry) { return entry.second; });
}

}  // namespace edgemill::host
