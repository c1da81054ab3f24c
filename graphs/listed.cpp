#include "graphs/listed.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "graphs/formats/fields.h"
#include "graphs/limits.h"
#include "graphs/read.h"
#include "graphs/sides.h"
#include "graphs/text/numbers.h"
#include "support/refuse.h"

namespace edgemill::graphs {
namespace {

// Gives the names, and returns each id's rank.
std::vector<VertexRank> RankIds(const ListedGraph& listed, VertexNames& names) {
  const std::vector<std::string>& ids = listed.ids;
  const bool all_integers = std::ranges::all_of(ids, [](const std::string& id) { return IsInteger(id); });
  std::vector<uint32_t> order(ids.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](uint32_t a, uint32_t b) { return IdBefore(ids[a], ids[b], all_integers); });
  std::vector<VertexRank> ranks(ids.size());
  TextList texts;
  for (const uint32_t index : order) {
    ranks[index] = texts.Size();
    texts.Add(ids[index]);
  }
  const std::optional<VertexNames> sorted = VertexNames::FromStored(std::move(texts), std::nullopt);
  if (!sorted) RefuseAt(listed.name, "two of its vertices have the same id");
  names = *sorted;
  return ranks;
}

}  // namespace

Graph GraphFromLists(const ListedGraph& listed, const ReadOptions& options) {
  const bool is_matrix = listed.ids.empty();
  const uint64_t count = is_matrix ? std::max(listed.rows, listed.columns) : listed.ids.size();
  if (count == 0) RefuseAt(listed.name, "a graph needs at least one vertex");
  if (listed.rows != listed.columns && options.bipartite != true) {
    RefuseAt(listed.name,
             "it is {} by {}, not square; pass --bipartite to make its rows and its columns two sets of vertices",
             listed.rows, listed.columns);
  }
  RequireRoom(listed.name, {count, (listed.is_undirected ? 2 : 1) * listed.sources.size(), !listed.weights.empty()},
              options.memory_bytes);
  VertexNames names = VertexNames::Consecutive(0, static_cast<uint32_t>(count));
  const std::vector<VertexRank> ranks = is_matrix ? std::vector<VertexRank>() : RankIds(listed, names);

  EdgeBuffer edges(listed.name);
  for (size_t edge = 0; edge < listed.sources.size(); ++edge) {
    if (std::max(listed.sources[edge], listed.targets[edge]) >= count)
      RefuseAt(listed.name, "edge {} has an end that is no vertex", edge);
    const auto rank_of = [&](uint32_t number) { return is_matrix ? number : ranks[number]; };
    const VertexRank source = rank_of(listed.sources[edge]), target = rank_of(listed.targets[edge]);
    const double weight = listed.weights.empty() ? 1 : listed.weights[edge];
    if (!std::isfinite(weight))
      RefuseAt(listed.name, "the edge from {} to {} has weight {}; weights must be finite", names.Name(source),
               names.Name(target), weight);
    edges.Add(source, target, weight);
    if (listed.is_undirected && source != target) edges.Add(target, source, weight);
  }
  Graph graph = Numbered(std::move(edges), 0, count, listed.name);
  graph.names = std::move(names);
  graph.undirected = listed.is_undirected;
  if (!listed.weight_doubt.empty()) graph.weight_doubt = {listed.name, listed.weight_doubt};
  if (options.bipartite == true && is_matrix)
    SplitSides(graph, static_cast<uint32_t>(listed.rows), static_cast<uint32_t>(listed.columns));
  if (options.bipartite == true && !is_matrix && !listed.is_undirected) SplitSides(graph);
  ApplyLoadOptions(graph, listed.name, options);
  return graph;
}

}  // namespace edgemill::graphs
