#include "host/layout/image.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "edgemill/support/error.h"
#include "host/layout/input_values.h"
#include "host/runtime/device.h"
#include "ir/dataflow/masters.h"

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
    image_ = {std::move(layout_.homes),       layout_.grouping,    layout_.is_partitioned, {},
              std::move(layout_.edge_places), layout_.column_beats};
    for (const ir::Argument& argument : design_.host.arguments) image_.arguments.push_back(ValueOf(argument));
    return std::move(image_);
  }

 private:
  ir::Bits FirstValue(const ir::Column& column, graphs::VertexRank vertex) {
    if (column.content == ir::Column::Content::kVertexId) return vertex;
    if (column.content != ir::Column::Content::kProperty)
      return layout_.columns.at({column.content, column.list})[vertex];
    const bool counts_in = design_.program.properties[column.property].source == ir::Property::Source::kInDegree;
    return (counts_in ? edges_.Of(ir::Direction::kIn) : graph_.out_edges).Degree(vertex);
  }

  Beats EmptyColumn(uint64_t columns = 1) const {
    return Beats::Zeros(design_.target.beat, columns * layout_.column_beats);
  }

  ArgumentValue ValueOf(const ir::Argument& argument) {
    if (std::optional<ArgumentValue> value = InputValue(design_, argument, image_, inputs_)) return std::move(*value);
    switch (argument.role) {
      case kVertexCount: return {graph_.out_edges.VertexCount()};
      case kEdgeCount: return {graph_.out_edges.EdgeCount()};
      case kWordBeats: return {layout_.column_beats};
      case kPartitioned: return {layout_.is_partitioned ? 1U : 0U};
      case kLoadedColumn: {
        const ir::Column& column = design_.host.loaded[argument.index];
        return {0, ColumnOf(design_, argument, image_,
                            [&](graphs::VertexRank vertex) { return FirstValue(column, vertex); })};
      }
      case kSavedColumn:
      case kErrandColumn: return {0, EmptyColumn()};
      case kSavedVector:
      case kVector: return {0, EmptyColumn(design_.program.properties[argument.index].elements)};
      case kSavedRecords:
      case kRecords:
        return {0, Beats::Zeros(design_.target.beat, layout_.arguments.at({kRecordBeats, argument.index, 0}).number)};
      case kNeighbors:
        if (design_.schedule.IsScheduled())
          return {0, std::move(layout_.lines.at({argument.index, argument.pipeline})[argument.element])};
        [[fallthrough]];
      default: return std::move(layout_.arguments[{argument.role, argument.index, argument.pipeline}]);
    }
  }

  const ir::Dataflow& design_;
  const graphs::Graph& graph_;
  const ir::Inputs& inputs_;
  Progress progress_{"Laying out the graph"};
  EdgeSets edges_;
  Layout layout_;
  Image image_;
};

void CheckReach(const target::Board& board, target::Reach reach, uint64_t bytes) {
  if (bytes <= board.BytesOf(reach)) return;
  throw UserError(fmt::format(
      "the graph needs {} bytes or more of {}, which has {} on {}; use {}", bytes, board.NameOf(reach),
      board.BytesOf(reach), board.name,
      board.hbm ? "a larger board, or other numbers of channels and masters" : "more channels or a larger board"));
}

void CheckBuffer(std::string_view name, uint64_t bytes) {
  if (bytes < kBufferLimit) return;
  throw UserError(fmt::format(
      "{} would take {} bytes of one channel, but a buffer must be under 4 GiB; use more channels", name, bytes));
}

// `bytes_of` gives the size of an argument's buffer, by its number.
void CheckBuffers(const ir::Dataflow& design, const target::Board& board,
                  const std::function<uint64_t(size_t)>& bytes_of) {
  const std::vector<target::Reach> reaches = board.Reaches(design.schedule.AllMasters());
  std::vector<uint64_t> used(reaches.size());
  for (size_t i = 0; const ir::Argument& argument : design.host.arguments) {
    const uint64_t bytes = bytes_of(i++);
    CheckBuffer(argument.name, bytes);
    used[argument.master] += bytes;
  }
  for (uint32_t master = 0; master < used.size(); ++master) CheckReach(board, reaches[master], used[master]);
}

void CheckWholeGraph(const ir::Dataflow& design, uint64_t vertices) {
  if (!design.host.needs_whole_graph || vertices <= design.schedule.chip_vertices) return;
  throw UserError(fmt::format(
      "{} over each vertex's edges, which must then lie together, so the whole graph has to fit the chip. It has {} "
      "vertices, and this design holds {}; try --tune chip_vertices={}",
      *design.host.needs_whole_graph, vertices, design.schedule.chip_vertices, vertices));
}

ir::Bits ValueAt(const Beats& buffer, size_t word, ir::Type type) {
  return buffer.words[word] | (type.bits > 32 ? ir::Bits{buffer.words[word + 1]} << 32 : 0);
}

// Of any layout of such a graph.
uint64_t LeastBytes(const ir::Dataflow& design, const ir::Argument& buffer, uint64_t vertices, uint64_t edges) {
  const ir::HostInterface& host = design.host;
  const ir::Schedule& schedule = design.schedule;
  const auto of_vertices = [&](uint64_t bits) { return vertices / schedule.channels * bits / 8; };
  const auto of_edges = [&](uint64_t bits) {
    return (static_cast<ir::Direction>(buffer.index) == ir::Direction::kBoth ? 2 : 1) * edges / schedule.channels *
           bits / 8;
  };
  if (buffer.IsScratch() && buffer.role <= kValues && vertices <= schedule.chip_vertices) return 0;
  switch (buffer.role) {
    case kOffsets: return of_vertices(32);
    case kNeighbors:
      return of_edges(schedule.IsScheduled() ? ir::kLeastPlanes * ir::kPlaneBits : schedule.id_bits) /
             ir::Masters(schedule, design.target.beat).of_lines;
    case kWeights: return of_edges(design.program.weight->type.bits);
    case kStates: return of_vertices(schedule.IsScheduled() ? host.part_bits.at(buffer.index) : host.state_bits);
    case kSavedRecords:
    case kRecords: return of_edges(host.record_bits);
    case kLoadedVector:
    case kSavedVector:
    case kVector: return design.program.properties[buffer.index].elements * of_vertices(host.word_bits);
    case kErrandColumn:
    case kLoadedColumn:
    case kSavedColumn:
    case kCarries:
    case kValues: return of_vertices(host.word_bits);
    default: return 0;
  }
}

}  // namespace

uint64_t LeastImageBytes(const ir::Dataflow& design, uint64_t vertices, uint64_t edges) {
  uint64_t bytes = 0;
  for (const ir::Argument& argument : design.host.arguments) bytes += LeastBytes(design, argument, vertices, edges);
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
  CheckWholeGraph(design, vertices);
  CheckBuffers(design, board, [&](size_t i) { return LeastBytes(design, design.host.arguments[i], vertices, edges); });
}

Image BuildImage(const ir::Dataflow& design, const target::Board& board, const graphs::Graph& graph,
                 const ir::Inputs& inputs) {
  CheckWholeGraph(design, graph.out_edges.VertexCount());
  Image image = ImageBuilder(design, graph, inputs).Build();
  CheckBuffers(design, board, [&](size_t i) { return image.arguments[i].buffer.Bytes(); });
  return image;
}

std::map<ir::PropertyId, std::vector<ir::Bits>> SavedProperties(const ir::Dataflow& design, const Image& image) {
  std::map<ir::PropertyId, std::vector<ir::Bits>> properties;
  for (size_t i = 0; i < image.arguments.size(); ++i) {
    const ir::Argument& argument = design.host.arguments[i];
    const Beats& buffer = image.arguments[i].buffer;
    if (argument.role == kSavedVector) {
      const ir::Property& vector = design.program.properties[argument.index];
      std::vector<ir::Bits>& values = properties[argument.index];
      for (size_t first = 0; first < buffer.words.size(); first += buffer.words.size() / vector.elements) {
        for (const Home& home : image.homes) values.push_back(ValueAt(buffer, first + home.word, vector.type));
      }
    }
    for (const auto& [id, word] :
         argument.role == kSavedRecords ? design.host.saved_fields : std::vector<ir::SavedField>()) {
      const ir::Property& property = design.program.properties[id];
      if (property.edges != static_cast<ir::Direction>(argument.index)) continue;
      std::vector<ir::Bits>& values = properties[id];
      for (const size_t place : image.edge_places.at(*property.edges))
        values.push_back(ValueAt(buffer, place * (design.host.record_bits / 32) + word, property.type));
    }
    if (argument.role != kSavedColumn) continue;
    const ir::Column& column = design.host.saved[argument.index];
    std::vector<ir::Bits>& values = properties.try_emplace(column.property, image.homes.size()).first->second;
    for (size_t vertex = 0; vertex < values.size(); ++vertex) {
      const auto [channel, word] = image.homes[vertex];
      if (channel == argument.pipeline) values[vertex] |= ir::Bits{buffer.words[word]} << column.shift;
    }
  }
  return properties;
}

}  // namespace edgemill::host
