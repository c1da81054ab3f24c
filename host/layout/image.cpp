#include "host/layout/image.h"

#include <fmt/core.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "host/layout/blocks.h"
#include "host/runtime/device.h"
#include "reference/weights.h"

namespace edgemill::host {
namespace {

using enum ir::Argument::Role;

Packing WordPacking(const ir::Dataflow& design) { return RowPacking(design, design.host.word_bits); }

// Where a column keeps the word of a pipeline's vertex.
size_t WordIndex(const ir::Dataflow& design, size_t position) {
  const uint32_t lanes = design.schedule.vertex_lanes;
  return (WordPacking(design).FirstBit(position / lanes) + position % lanes * design.host.word_bits) / 32;
}

class ImageBuilder {
 public:
  ImageBuilder(const ir::Dataflow& design, const graphs::Graph& graph, const ir::Inputs& inputs)
      : design_(design), graph_(graph), inputs_(inputs), image_{MapSlots()} {}

  Image Build() && {
    for (const ir::Argument& argument : design_.host.arguments) image_.arguments.push_back(ValueOf(argument));
    LayOutSweeps(ir::kNoDirection, nullptr, {});
    for (const ir::EdgeUse& use : design_.host.edges) {
      // Only a graph on chip is pushed.
      if (!use.pulled && image_.slots.IsPartitioned()) continue;
      const graphs::Csr& edges = Edges(use.direction);
      LayOutSweeps(static_cast<uint32_t>(use.direction), &edges,
                   use.weighted ? EncodedWeights{reference::EncodeWeights(design_.program, graph_, edges),
                                                 design_.program.weight->type.bits}
                                : EncodedWeights{});
    }
    return std::move(image_);
  }

 private:
  const graphs::Csr& Edges(ir::Direction direction) {
    if (direction == ir::Direction::kOut) return graph_.out_edges;
    const auto [entry, is_new] = derived_.try_emplace(direction);
    if (is_new)
      entry->second = (direction == ir::Direction::kIn ? graphs::Transpose : graphs::BothDirections)(graph_.out_edges);
    return entry->second;
  }

  SlotMap MapSlots() {
    std::vector<const graphs::Csr*> swept;
    for (const ir::EdgeUse& use : design_.host.edges) {
      if (use.pulled) swept.push_back(&Edges(use.direction));
    }
    return {design_, graph_.out_edges.VertexCount(), swept};
  }

  void LayOutSweeps(uint32_t direction, const graphs::Csr* edges, const EncodedWeights& weights) {
    const SlotMap& slots = image_.slots;
    const std::vector<Block> blocks = PlanBlocks(design_, slots, edges);
    for (uint32_t pipeline = 0; pipeline < design_.schedule.channels; ++pipeline) {
      BlockStreams streams = LayOutBlocks(design_, slots, pipeline, blocks, edges, weights);
      const auto give = [&](ir::Argument::Role role, const auto& value) {
        for (size_t i = 0; i < image_.arguments.size(); ++i) {
          const ir::Argument& argument = design_.host.arguments[i];
          if (argument.role == role && argument.index == direction && argument.pipeline == pipeline)
            image_.arguments[i] = value();
        }
      };
      EdgeLines& lines = streams.lines;
      give(kBlockCount, [&] { return ArgumentValue{blocks.size()}; });
      give(kNeighborBeats, [&] { return ArgumentValue{lines.neighbors.Count()}; });
      give(kWeightBeats, [&] { return ArgumentValue{lines.weights.Count()}; });
      give(kRowOffsets, [&] {
        return ArgumentValue{0, slots.IsPartitioned() ? Beats() : lines.RowOffsets(slots.Rows())};
      });
      give(kOffsets, [&] { return ArgumentValue{0, std::move(lines.offsets)}; });
      give(kNeighbors, [&] { return ArgumentValue{0, std::move(lines.neighbors)}; });
      give(kWeights, [&] { return ArgumentValue{0, std::move(lines.weights)}; });
      give(kBlocks, [&] { return ArgumentValue{0, std::move(streams.list)}; });
    }
  }

  ir::Bits PushCost(graphs::VertexRank vertex) {
    uint64_t cost = ir::kPushCostOfVertex;
    for (const ir::EdgeUse& use : design_.host.edges) cost += use.pushed ? Edges(use.direction).Degree(vertex) : 0;
    return std::min(cost, ir::Mask(ir::kPushCostBits));
  }

  ir::Bits FirstValue(const ir::Column& column, graphs::VertexRank vertex) {
    if (column.content == ir::Column::Content::kVertexId) return vertex;
    if (column.content == ir::Column::Content::kPushCost) return PushCost(vertex);
    switch (design_.program.properties[column.property].source) {
      case ir::Property::Source::kInDegree: return Edges(ir::Direction::kIn).Degree(vertex);
      case ir::Property::Source::kOutDegree: return graph_.out_edges.Degree(vertex);
      default: return inputs_.columns.at(column.property)[vertex];
    }
  }

  ArgumentValue Zeros(const Packing& packing, bool needed = true) const {
    ArgumentValue value{0, {design_.target.beat}};
    if (needed) value.buffer.Grow(packing.BeatsOf(image_.slots.Rows()));
    return value;
  }

  ArgumentValue LoadedColumn(const ir::Argument& argument) {
    const ir::Column& column = design_.host.loaded[argument.index];
    ArgumentValue value = Zeros(WordPacking(design_));
    size_t position = 0;
    for (const graphs::VertexRank vertex : image_.slots.VerticesOf(argument.pipeline)) {
      value.buffer.words[WordIndex(design_, position++)] =
          static_cast<uint32_t>(FirstValue(column, vertex) >> column.shift);
    }
    return value;
  }

  ArgumentValue ValueOf(const ir::Argument& argument) {
    const bool partitioned = image_.slots.IsPartitioned();
    switch (argument.role) {
      case kVertexCount: return {graph_.out_edges.VertexCount()};
      case kEdgeCount: return {graph_.out_edges.EdgeCount()};
      case kMaxIterations: return {inputs_.max_iterations};
      case kRows: return {image_.slots.Rows()};
      case kWordBeats: return {WordPacking(design_).BeatsOf(image_.slots.Rows())};
      case kPartitioned: return {partitioned ? 1U : 0U};
      case kListSize: return {inputs_.parameters.at(argument.index).size()};
      case kParameter: {
        const std::vector<ir::Bits>& values = inputs_.parameters.at(argument.index);
        return {argument.element < values.size() ? values[argument.element] : 0};
      }
      case kLoadedColumn: return LoadedColumn(argument);
      case kSavedColumn: return Zeros(WordPacking(design_));
      case kStates: return Zeros(RowPacking(design_, design_.host.state_bits), partitioned);
      case kCarries:
      case kValues: return Zeros(WordPacking(design_), partitioned);
      default: return {};  // LayOutSweeps gives the rest.
    }
  }

  const ir::Dataflow& design_;
  const graphs::Graph& graph_;
  const ir::Inputs& inputs_;
  std::map<ir::Direction, graphs::Csr> derived_;
  Image image_;
};

void CheckChannel(const target::Board& board, uint32_t channel, uint64_t bytes) {
  if (bytes <= board.channels[channel].bytes) return;
  throw UserError(
      fmt::format("the graph needs {} bytes or more of {}, which has {} on {}; use more channels or a larger board",
                  bytes, board.channels[channel].name, board.channels[channel].bytes, board.name));
}

void CheckBuffer(std::string_view name, uint64_t bytes) {
  if (bytes < kBufferLimit) return;
  throw UserError(fmt::format(
      "{} would take {} bytes of one channel, but a buffer must be under 4 GiB; use more channels", name, bytes));
}

void CheckBuffers(const ir::Dataflow& design, const target::Board& board, const Image& image) {
  std::vector<uint64_t> used(design.schedule.channels);
  for (size_t i = 0; i < image.arguments.size(); ++i) {
    CheckBuffer(design.host.arguments[i].name, image.arguments[i].buffer.Bytes());
    used[design.host.arguments[i].pipeline] += image.arguments[i].buffer.Bytes();
  }
  for (uint32_t channel = 0; channel < used.size(); ++channel) CheckChannel(board, channel, used[channel]);
}

}  // namespace

void CheckCapacity(const ir::Dataflow& design, const target::Board& board, uint64_t vertices, uint64_t edges) {
  const ir::HostInterface& host = design.host;
  const uint64_t channel_vertices = vertices / design.schedule.channels;
  const bool partitioned = vertices > design.schedule.chip_vertices;
  const uint64_t words = host.loaded.size() + host.saved.size() + (partitioned ? 3 : 0);
  uint64_t bytes = channel_vertices * (words * host.word_bits + (partitioned ? host.state_bits : 0)) / 8;
  for (const ir::EdgeUse& use : host.edges) {
    if (!use.pulled) continue;
    const uint64_t channel_edges = (use.direction == ir::Direction::kBoth ? 2 : 1) * edges / design.schedule.channels;
    const uint64_t id_bytes = channel_edges * design.schedule.id_bits / 8;
    const uint64_t weight_bytes = use.weighted ? channel_edges * design.program.weight->type.bits / 8 : 0;
    CheckBuffer("the graph's edges", std::max(id_bytes, weight_bytes));
    bytes += 4 * channel_vertices + id_bytes + weight_bytes;
  }
  for (uint32_t channel = 0; channel < design.schedule.channels; ++channel) CheckChannel(board, channel, bytes);
}

Image BuildImage(const ir::Dataflow& design, const target::Board& board, const graphs::Graph& graph,
                 const ir::Inputs& inputs) {
  Image image = ImageBuilder(design, graph, inputs).Build();
  CheckBuffers(design, board, image);
  return image;
}

std::map<ir::PropertyId, std::vector<ir::Bits>> SavedProperties(const ir::Dataflow& design, const Image& image) {
  std::map<ir::PropertyId, std::vector<ir::Bits>> properties;
  for (size_t i = 0; i < image.arguments.size(); ++i) {
    const ir::Argument& argument = design.host.arguments[i];
    if (argument.role != kSavedColumn) continue;
    const ir::Column& column = design.host.saved[argument.index];
    std::vector<ir::Bits>& values = properties.try_emplace(column.property, image.slots.VertexCount()).first->second;
    size_t position = 0;
    for (const graphs::VertexRank vertex : image.slots.VerticesOf(argument.pipeline)) {
      values[vertex] |= ir::Bits{image.arguments[i].buffer.words[WordIndex(design, position++)]} << column.shift;
    }
  }
  return properties;
}

reference::Grouping GroupingOf(const ir::Dataflow& design, const Image& image) {
  return {design.schedule.edge_lanes, image.slots.Partitions(), design.schedule.sum_bits == ir::kFloat64.bits};
}

}  // namespace edgemill::host
