#pragma once

#include <optional>
#include <vector>

#include "edgemill/ir/dataflow/host_interface.h"
#include "edgemill/ir/kernel.h"
#include "edgemill/ir/lowering/traversal.h"
#include "edgemill/ir/program.h"

namespace edgemill::ir {

// What a register of the control port holds, and a column of each vertex.
constexpr Type kWord = UIntType(32);

// One row of the engine's table: a sweep of the user's, or one that fills or saves vertex state, or pushes a frontier.
struct Pass {
  Sweep sweep;
  std::optional<uint32_t> loaded_column;  // Its word is the leaf Op::kPort.
  std::optional<uint32_t> saved_column;
  NodeId saved_word{};
  bool reads_weights = false;
  bool reads_neighbors = false;
  bool writes_cache = false;
  bool repeats = false;  // It is its loop's only sweep.

  Savings savings;
  NodeId changed{};              // With savings: whether the vertex changed.
  VariableId frontier_cost = 0;  // If its loop pushes: what pushing from the changed vertices would take.
  bool is_push = false;          // Follows the sweep whose frontier it pushes.

  bool ReadsEdges() const { return is_push || !sweep.edge_reductions.empty(); }
};

// A program as the engine runs it: no loop watches for stability, and loading and saving are passes like any other.
struct EngineProgram {
  Program program;
  std::vector<Pass> passes;  // Those that load, then the program's sweeps in source order, then those that save.
  uint32_t load_passes = 0;
  std::vector<PropertyId> stored;  // In the vertex store, travelling with their vertex.
  std::vector<PropertyId> cached;  // In the vertex cache, for neighbours to read.
  std::vector<Column> loaded;
  std::vector<Column> saved;
  bool renumbered = false;
  PropertyId id_property = 0;  // Each vertex's id, for neighbours to read, and for itself if it is renumbered.
  std::vector<Remark> remarks;

  // Never empty, so that it can be a part of a wider bus.
  Bus BusOf(const std::vector<PropertyId>& properties) const;
  std::vector<EdgeUse> EdgeUses() const;
  bool Pushes() const;
};

EngineProgram PlanEngineProgram(const Program& program, const Schedule& schedule);

}  // namespace edgemill::ir
