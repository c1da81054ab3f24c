#include "reference/weights.h"

#include <fmt/core.h>

#include "edgemill/support/error.h"
#include "ir/value_text.h"

namespace edgemill::reference {
using namespace ir;
namespace {

bool BreaksSign(const Weight& weight, double value) { return weight.non_negative && !(value >= 0); }

std::optional<Bits> Encode(const Weight& weight, double value) {
  return BreaksSign(weight, value) ? std::nullopt : FromDouble(weight.type, value);
}

}  // namespace

graphs::Csr DeriveEdges(const graphs::Graph& graph, Direction direction) {
  return direction == Direction::kIn ? graphs::Transpose(graph.out_edges) : graphs::BothDirections(graph.out_edges);
}

void CheckWeights(const Program& program, const graphs::Graph& graph) {
  if (!program.weight) return;
  const Weight& weight = *program.weight;
  const graphs::Csr& edges = graph.out_edges;
  for (graphs::VertexRank source = 0; source < edges.VertexCount(); ++source) {
    for (uint32_t edge = edges.offsets[source]; edge < edges.offsets[source + 1]; ++edge) {
      const double value = edges.Weight(edge);
      if (Encode(weight, value)) continue;
      const std::string problem =
          BreaksSign(weight, value)
              ? "takes no negative weight or NaN; correct the graph, or use a program that allows them"
              : fmt::format("reads weights as {}, which cannot hold it; rescale the weights, or change the type",
                            ToString(weight.type));
      throw UserError(fmt::format("the edge from {} to {} has weight {}, but {} ({}) {}", graph.names.Name(source),
                                  graph.names.Name(edges.neighbors[edge]), value, program.name, ToString(weight.where),
                                  problem));
    }
  }
}

std::vector<Bits> EncodeWeights(const Program& program, const graphs::Graph& graph, const graphs::Csr& edges) {
  if (!program.weight) return {};
  std::vector<Bits> encoded(edges.EdgeCount());
  for (uint32_t edge = 0; edge < edges.EdgeCount(); ++edge) {
    const std::optional<Bits> bits = Encode(*program.weight, edges.Weight(edge));
    if (!bits) {
      CheckWeights(program, graph);
      throw InternalError("a layout holds a weight that its graph does not");
    }
    encoded[edge] = *bits;
  }
  return encoded;
}

}  // namespace edgemill::reference
