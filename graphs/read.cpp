#include "graphs/read.h"

#include <fmt/core.h>

#include "graphs/datasets.h"
#include "graphs/formats/formats.h"
#include "graphs/generators.h"
#include "graphs/transform.h"
#include "support/refuse.h"

namespace edgemill::graphs {
namespace {

Graph Load(const std::string& name, const ReadOptions& options) {
  if (std::optional<Graph> generated = Generate(name, options)) return std::move(*generated);
  return ReadGraphFile(IsDataset(name) ? FetchDataset(name, options.snap_url).string() : name, options);
}

void RequireOptionsServed(const Graph& graph, const std::string& name, const ReadOptions& options) {
  if (options.directed && options.undirected)
    throw UserError("--directed and --undirected contradict; give one of them");
  if (options.directed && graph.undirected)
    RefuseAt(name, "this graph is undirected by its format, and --directed is for edge lists; leave it out");
  if (options.bipartite == true && !graph.names.LeftCount())
    RefuseAt(name, "here each id is one vertex already, and --bipartite is for lists and matrices; leave it out");
}

}  // namespace

void ApplyLoadOptions(Graph& graph, const std::string& name, const ReadOptions& options) {
  RequireOptionsServed(graph, name, options);
  Csr& edges = graph.out_edges;
  const auto apply = [&](void (*change)(Csr&), std::string_view what) {
    const int64_t before = edges.EdgeCount();
    change(edges);
    graph.reading += fmt::format("; {}: {}", what, std::abs(edges.EdgeCount() - before));
  };
  if (const std::optional<uint32_t> left = graph.names.LeftCount()) {
    graph.reading += fmt::format("; bipartite, with {} vertices on the left and {} on the right", *left,
                                 graph.names.Count() - *left);
  }
  if (options.reverse) {
    edges = Transpose(edges);
    graph.reading += "; edges reversed";
  }
  if (options.undirected) {
    apply(MakeUndirected, "reverse edges added");
    graph.undirected = true;
  }
  if (options.drop_self_loops) apply(DropSelfLoops, "self-loops dropped");
  if (options.drop_duplicates) apply(DropDuplicates, "duplicates dropped");
}

Graph ReadGraph(const std::string& file_dataset_or_generator, const ReadOptions& options) {
  try {
    Graph graph = Load(file_dataset_or_generator, options);
    ApplyLoadOptions(graph, file_dataset_or_generator, options);
    return graph;
  } catch (const std::bad_alloc&) {
    RefuseAt(file_dataset_or_generator, "the graph does not fit in this machine's memory; use a larger machine");
  }
}

}  // namespace edgemill::graphs
