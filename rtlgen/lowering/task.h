#pragma once

#include <optional>
#include <vector>

#include "ir/dataflow/host_interface.h"
#include "rtlgen/frontier/tracking.h"

namespace edgemill::rtlgen {

// What a register of the control port holds, and a column of each vertex.
constexpr ir::Type kWord = ir::UIntType(32);

// One of the host's buffers. If there is a position, a UInt<32> of scalars, it is that column or beat of it.
struct Place {
  ir::Argument::Role role{};
  uint32_t index = 0;
  std::optional<ir::NodeId> position;
};

// The hardware beside the pipeline that runs errands.
enum class Unit : uint8_t { kTable, kTally, kLists, kConstants };
constexpr int kUnits = 4;

// What a unit is to do. Its items are the records of `edges`, or else the vertices' column of items.
struct UnitOrder {
  Unit unit{};
  Place column;
  std::optional<ir::Direction> edges;
  bool reduces = false;  // The table takes in terms, or the lists are compared.
  ir::Direction theirs = ir::Direction::kIn;
  std::vector<std::pair<uint32_t, ir::NodeId>> terms;  // Of a common neighbour, each with its accumulator's field.
  std::optional<ir::VariableId> fetched;
};

// One row of the engine's table: a sweep of the user's, one that fills or saves vertex state, tracks a frontier or
// serves an errand, or else an order for a unit.
struct Task {
  ir::Sweep sweep;
  std::optional<Place> loads;  // A column, whose 32-bit words are the leaves Op::kPort, by their `element`.
  std::optional<Place> saves;
  std::vector<ir::NodeId> saved_words;
  bool reads_weights = false;
  bool reads_neighbors = false;
  bool reads_vertex = false;  // Its edges' terms do.
  bool reads_records = false;
  bool writes_cache = false;
  bool repeats = false;  // It is its loop's only sweep.
  bool in_place = false;
  std::optional<TrackedSweep> tracked;
  std::optional<UnitOrder> order;
  std::optional<uint32_t> serves;  // These two as ir::TaskFacts has them.
  bool is_the_sweep = false;

  bool ReadsEdges() const { return sweep.ReadsEdges(); }
  bool Is(TrackedSweep::Kind kind) const { return tracked && tracked->kind == kind; }
  bool Marks() const { return Is(TrackedSweep::Kind::kMarks); }
  bool FollowsList() const { return Is(TrackedSweep::Kind::kFollows) || Marks(); }
  bool Lists() const { return tracked && tracked->listing; }
  // Whether its update gives what neighbours read.
  bool GivesValues() const { return writes_cache || Lists(); }
};

}  // namespace edgemill::rtlgen
