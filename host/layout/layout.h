#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "host/layout/beats.h"
#include "host/layout/edge_sets.h"
#include "ir/schedule/geometry.h"
#include "reference/tolerance.h"
#include "support/progress.h"

namespace edgemill::host {

// What the host gives for one argument: a number, or the contents of the buffer that it points to.
struct ArgumentValue {
  ir::Bits number = 0;
  Beats buffer;
};

// Where every column keeps a vertex's word.
struct Home {
  uint32_t channel = 0;
  uint32_t word = 0;  // In 32-bit words from the column's start.
};

// The `word` of the vertex in one of a channel's slots.
inline uint32_t WordOfSlot(const ir::Dataflow& design, uint32_t slot) {
  const uint32_t lanes = design.schedule.vertex_lanes;
  const int bits = design.host.word_bits;
  const uint64_t first = design.schedule.IsScheduled()
                             ? uint64_t{slot / lanes} * ir::Geometry::Padded(static_cast<int>(lanes) * bits)
                             : RowPacking(design, bits).FirstBit(slot / lanes);
  return static_cast<uint32_t>((first + uint64_t{slot % lanes} * bits) / 32);
}

// What follows from the graph's edges and the kind of engine. It never depends on a parameter.
struct Layout {
  std::vector<Home> homes;  // By vertex.
  uint32_t column_beats = 0;
  bool is_partitioned = false;
  reference::Grouping grouping;  // How the design will group the terms of its reductions.
  // By content and list, and then by vertex.
  std::map<std::pair<ir::Column::Content, uint32_t>, std::vector<uint32_t>> columns;
  // By role, index and channel. The design need not have them all.
  std::map<std::tuple<ir::Argument::Role, uint32_t, uint32_t>, ArgumentValue> arguments;

  // For each direction that has an output, by edge: where its neighbour lies, and so its record.
  std::map<ir::Direction, std::vector<uint32_t>> edge_places;

  // By direction and channel: the lines, dealt into a share for each master that reads them.
  std::map<std::pair<uint32_t, uint32_t>, std::vector<Beats>> lines;

  // A buffer, and its length in beats.
  void Give(ir::Argument::Role address, ir::Argument::Role length, uint32_t index, uint32_t channel, Beats buffer) {
    arguments[{length, index, channel}].number = buffer.Count();
    arguments[{address, index, channel}].buffer = std::move(buffer);
  }
  // Of a buffer that has been given already, or that holds a word for each slot.
  uint64_t BytesOf(const ir::Dataflow& design, const ir::Argument& buffer) const {
    using enum ir::Argument::Role;
    if (buffer.role == kLoadedColumn || buffer.role == kSavedColumn || (buffer.role == kValues && is_partitioned))
      return uint64_t{column_beats} * design.target.beat.Bytes();
    if (buffer.role == kNeighbors) return lines.at({buffer.index, buffer.pipeline})[buffer.element].Bytes();
    const auto given = arguments.find({buffer.role, buffer.index, buffer.pipeline});
    return given == arguments.end() ? 0 : given->second.buffer.Bytes();
  }
  // On every channel. Only a graph beyond the chip needs any.
  void GiveScratch(const ir::Dataflow& design, ir::Argument::Role role, uint32_t index, uint32_t beats) {
    for (uint32_t channel = 0; channel < design.schedule.channels; ++channel)
      arguments[{role, index, channel}].buffer = Beats::Zeros(design.target.beat, is_partitioned ? beats : 0);
  }
};

Layout LayOutForPipeline(const ir::Dataflow& design, EdgeSets& edges);
Layout LayOutForSchedule(const ir::Dataflow& design, EdgeSets& edges, Progress& progress);

// An edge on its way into a line takes three times what it does in the graph, so a huge graph's engines take turns.
uint32_t EnginesPackedAtOnce(uint32_t engines, uint64_t edges);

}  // namespace edgemill::host
