#include "host/layout/image.h"

#include <fmt/core.h>

#include <algorithm>

#include "edgemill/support/error.h"
#include "host/runtime/device.h"
#include "ir/dataflow/line_format.h"

namespace edgemill::host {
namespace {

using enum ir::Argument::Role;

class ImageBuilder {
 public:
  ImageBuilder(const ir::Dataflow& design, const graphs::Graph& graph, const ir::Inputs& inputs)
      : design_(design),
        graph_(graph),
        inputs_(inputs),
        edges_(design.program, graph),
        layout_(design.schedule.IsScheduled() ? LayOutForSchedule(design, edges_, progress_)
                                              : LayOutForPipeline(design, edges_)) {}

  Image Build() && {
    for (const uint32_t generation : {0, 1}) layout_.GiveScratch(design_, kValues, generation, layout_.column_beats);
    std::vector<ArgumentValue> arguments;
    for (const ir::Argument& argument : design_.host.arguments) arguments.push_back(ValueOf(argument));
    return {std::move(layout_.homes), layout_.grouping, layout_.is_partitioned, std::move(arguments)};
  }

 private:
  ir::Bits FirstValue(const ir::Column& column, graphs::VertexRank vertex) {
    if (column.content == ir::Column::Content::kVertexId) return vertex;
    if (column.content != ir::Column::Content::kProperty)
      return layout_.columns.at({column.content, column.list})[vertex];
    switch (design_.program.properties[column.property].source) {
      case ir::Property::Source::kInDegree: return edges_.Of(ir::Direction::kIn).Degree(vertex);
      case ir::Property::Source::kOutDegree: return graph_.out_edges.Degree(vertex);
      default: return inputs_.columns.at(column.property)[vertex];
    }
  }

  Beats EmptyColumn() const { return Beats::Zeros(design_.target.beat, layout_.column_beats); }

  Beats LoadedColumn(const ir::Argument& argument) {
    const ir::Column& column = design_.host.loaded[argument.index];
    Beats loaded = EmptyColumn();
    for (graphs::VertexRank vertex = 0; vertex < layout_.homes.size(); ++vertex) {
      const auto [channel, word] = layout_.homes[vertex];
      if (channel == argument.pipeline)
        loaded.words[word] = static_cast<uint32_t>(FirstValue(column, vertex) >> column.shift);
    }
    return loaded;
  }

  ArgumentValue ValueOf(const ir::Argument& argument) {
    switch (argument.role) {
      case kVertexCount: return {graph_.out_edges.VertexCount()};
      case kEdgeCount: return {graph_.out_edges.EdgeCount()};
      case kMaxIterations: return {inputs_.max_iterations};
      case kWordBeats: return {layout_.column_beats};
      case kPartitioned: return {layout_.is_partitioned ? 1U : 0U};
      case kListSize: return {inputs_.parameters.at(argument.index).size()};
      case kParameter: {
        const std::vector<ir::Bits>& values = inputs_.parameters.at(argument.index);
        return {argument.element < values.size() ? values[argument.element] : 0};
      }
      case kLoadedColumn: return {0, LoadedColumn(argument)};
      case kSavedColumn: return {0, EmptyColumn()};
      default: return std::move(layout_.arguments[{argument.role, argument.index, argument.pipeline}]);
    }
  }

  const ir::Dataflow& design_;
  const graphs::Graph& graph_;
  const ir::Inputs& inputs_;
  Progress progress_{"Laying out the graph"};
  EdgeSets edges_;
  Layout layout_;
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

// The least that one direction's edges take of a channel.
struct EdgeBytes {
  uint64_t ids, weights;
};

EdgeBytes BytesOf(const ir::Dataflow& design, const ir::EdgeUse& use, uint64_t edges) {
  const uint64_t channel_edges = (use.direction == ir::Direction::kBoth ? 2 : 1) * edges / design.schedule.channels;
  const uint64_t id_bits = design.schedule.IsScheduled() ? ir::kLeastPlanes * ir::kPlaneBits : design.schedule.id_bits;
  return {channel_edges * id_bits / 8, use.weighted ? channel_edges * design.program.weight->type.bits / 8 : 0};
}

}  // namespace

uint64_t LeastChannelBytes(const ir::Dataflow& design, uint64_t vertices, uint64_t edges) {
  const ir::HostInterface& host = design.host;
  const uint64_t channel_vertices = vertices / design.schedule.channels;
  const bool partitioned = vertices > design.schedule.chip_vertices;
  const bool is_scheduled = design.schedule.IsScheduled();
  const uint64_t words = host.loaded.size() + host.saved.size() + (!partitioned ? 0 : is_scheduled ? 2 : 3);
  const int state_bits = is_scheduled ? host.part_bits[0] + host.part_bits[1] : host.state_bits;
  uint64_t bytes = channel_vertices * (words * host.word_bits + (partitioned ? state_bits : 0)) / 8;
  for (const ir::EdgeUse& use : host.edges) {
    const auto [ids, weights] = BytesOf(design, use, edges);
    bytes += (is_scheduled ? 0 : 4 * channel_vertices) + ids + weights;
  }
  return bytes;
}

void CheckCapacity(const ir::Dataflow& design, const target::Board& board, uint64_t vertices, uint64_t edges) {
  // Half of what a Cell can count, which leaves room for hubs' pieces.
  const uint64_t most_vertices = (uint64_t{1} << 25) * design.schedule.edge_lanes;
  if (design.schedule.IsScheduled() && vertices > most_vertices) {
    throw UserError(fmt::format(
        "the graph has {} vertices, but a scheduled engine of {} edge lanes can number {}; use more edge_lanes",
        vertices, design.schedule.edge_lanes, most_vertices));
  }
  for (const ir::EdgeUse& use : design.host.edges) {
    const auto [ids, weights] = BytesOf(design, use, edges);
    CheckBuffer("the graph's edges", std::max(ids, weights));
  }
  for (uint32_t channel = 0; channel < design.schedule.channels; ++channel)
    CheckChannel(board, channel, LeastChannelBytes(design, vertices, edges));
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
    std::vector<ir::Bits>& values = properties.try_emplace(column.property, image.homes.size()).first->second;
    for (size_t vertex = 0; vertex < values.size(); ++vertex) {
      const auto [channel, word] = image.homes[vertex];
      if (channel == argument.pipeline)
        values[vertex] |= ir::Bits{image.arguments[i].buffer.words[word]} << column.shift;
    }
  }
  return properties;
}

}  // namespace edgemill::host
