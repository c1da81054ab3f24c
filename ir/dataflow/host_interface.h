#pragma once

#include <array>
#include <string>
#include <vector>

#include "ir/dataflow/list_format.h"
#include "ir/program.h"

namespace edgemill::ir {

// 32 bits of every vertex's state, as they cross DRAM.
struct Column {
  enum class Content : uint8_t {
    kProperty,
    kVertexId,  // Under a layout that renumbers.
    kTile,
    kListFirst,  // Where the vertex's list begins, and how long it is.
    kListCount
  };

  Content content = Content::kProperty;
  PropertyId property = 0;
  int shift = 0;
  uint32_t list = 0;
};

// The read streams of offsets, words and states.
constexpr int kVertexStreams = 3;

constexpr Direction Opposite(Direction direction) {
  return direction == Direction::kBoth ? direction : direction == Direction::kIn ? Direction::kOut : Direction::kIn;
}

// How the tasks use the edges of one direction.
struct EdgeUse {
  Direction direction = Direction::kIn;
  bool weighted = false;
  bool reads_vertex = false;  // On the scheduled engine, some task's Process reads the destination.
};

// The index of the block list for tasks that read no edges; the others go by direction.
constexpr uint32_t kNoDirection = 3;

// A register that the host writes before a run. For the scheduled engine, the neighbours are its lines, a direction's
// blocks are its commands, and those of kNoDirection are the drain's runs.
struct Argument {
  enum class Role : uint8_t {
    kVertexCount,
    kEdgeCount,
    kMaxIterations,
    kRows,
    kWordBeats,
    kStateBeats,  // `index` is the part of the state, here and for kStates.
    kPartitioned,
    kSlotSteps,  // From here to kThinLimit, for a design with frontiers.
    kGranuleShift,
    kFirstWindow,
    kWindowSteps,
    kThinLimit,  // `index` is the list.
    kParameter,  // `index` is the parameter and `element` its list entry.
    kListSize,
    kBlockCount,  // From here to kBlocks, `index` is the direction.
    kBlockBeats,
    kNeighborBeats,
    kWeightBeats,
    kRecordBeats,
    kOffsets,  // From here on, the address of a buffer of the pipeline's.
    kLists,
    kNeighbors,  // `element` is the share of the lines.
    kWeights,
    kBlocks,
    kMatrix,        // `index` is the matrix, which has a beat for each entry.
    kLoadedVector,  // `index` is the property, here and for the other vectors. It has a column for each element.
    kLoadedColumn,  // `index` is the column.
    kSavedColumn,   // From here on, the host does not fill the buffer.
    kSavedVector,
    kSavedRecords,  // `index` is the direction, here and for kRecords.
    kStates,        // From here on, nor does it read it. The first three serve only a partitioned graph.
    kCarries,
    kValues,  // `index` is the generation.
    kVector,
    kRecords,
    kErrandColumn,  // 0 for the vertices' entries and results, and 1 for their items.
  };

  Role role = Role::kVertexCount;
  uint32_t index = 0;
  uint32_t element = 0;
  uint32_t pipeline = 0;
  std::string name;
  int words = 1;
  uint32_t master = 0;  // Of the design's, through which it reaches that buffer.

  bool IsAddress() const { return role >= Role::kOffsets; }
  bool IsScratch() const { return role >= Role::kStates; }
  bool IsResult() const { return role >= Role::kSavedColumn && !IsScratch(); }
};

// A register that the host reads during or after a run.
struct Readout {
  enum class Role : uint8_t {
    kMemoryErrors,     // Bit 0: a read was answered with an error. Bit 1: a write was.
    kUnconvergedLoop,  // 0, or 1 more than the counter of the loop that reached the limit.
    kIterations,
    kVariable,     // `index` is the variable.
    kLoopEntries,  // `index` is the counter of a loop that a float ends.
    kLoopTrips,    // Its iterations on entry `element`.
    kLoadCycles,
    kComputeCycles,
    kStoreCycles,
    kTotalCycles,
    kSteps,        // Of the controller.
    kUpdateSteps,  // Of the first pipeline's update, in any phase.
    kTallySteps,
    kEdges,  // From here to kBeatsWritten, `index` is the pipeline.
    kBeatsRead,
    kBeatsWritten,
    kBusyCycles,  // `index` is the module's number, in the first pipeline.
    kBlockedCycles,
  };

  Role role = Role::kMemoryErrors;
  uint32_t index = 0;
  uint32_t element = 0;
  std::string name;
  int words = 1;
};

// An output among the edges' properties, which begins a 32-bit word of their records.
struct SavedField {
  PropertyId property = 0;
  int word = 0;
};

// All that passes between the host and a design. Registers lie end to end in this order.
struct HostInterface {
  std::vector<Argument> arguments;
  std::vector<Readout> readouts;
  std::vector<Column> loaded;
  std::vector<Column> saved;
  std::vector<EdgeUse> edges;
  std::vector<EdgeList> lists;     // Some, if the design has frontiers.
  int word_bits = 32;              // What a vertex takes of a column, of the carries and of the values.
  int state_bits = 32;             // What it takes of the states.
  std::array<int, 2> part_bits{};  // In the scheduled engine, of its variables and its constants instead.
  uint32_t hazard = 0;             // That engine's least distance in lines between one accumulator's terms.
  uint32_t piece_distance = 0;     // As em_piece_join has it.
  int list_weight_bits = 0;
  int record_bits = 0;  // What an edge takes of the records, which lie as the neighbours do; 0 if there are none.
  std::vector<SavedField> saved_fields;
  bool stops_early = false;                      // A full sweep may leave its last tiles out.
  std::optional<std::string> needs_whole_graph;  // As in "cdlp.cpp:9 finds the most frequent term": no partitions.
  bool in_place = false;                         // The design may need fewer iterations than the program does.
};

}  // namespace edgemill::ir
