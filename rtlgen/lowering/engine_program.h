#pragma once

#include <optional>
#include <set>
#include <vector>

#include "ir/dataflow/host_interface.h"
#include "ir/dataflow/kernel.h"
#include "ir/program.h"
#include "rtlgen/lowering/records.h"
#include "rtlgen/lowering/task.h"

namespace edgemill::rtlgen {

// A program as the engine runs it: no loop watches for stability, and loading and saving are tasks like any other.
struct EngineProgram {
  ir::Program program;
  std::vector<Task> tasks;  // Those that load, then the program's sweeps in source order, then those that save.
  uint32_t load_tasks = 0;
  std::vector<uint32_t> statement_tasks;  // How many each of the program's sweeps and errands has.
  // If the program opens by priming a frontier, the last task that loads does that too. It then stands for the last of
  // so many statements.
  size_t load_statements = 0;
  std::optional<FrontierState> frontier;
  std::vector<ir::VariableId> float_decided;  // As ir::FloatDecidedLoops.
  std::vector<ir::PropertyId> stored;         // In the vertex store, travelling with their vertex.
  std::vector<ir::PropertyId> cached;         // In the vertex cache, for neighbours to read.
  // For the scheduled engine. The first so many of those stored are changed by some sweep, and the first so many of
  // those cached are what Process reads of the destination.
  bool is_scheduled = false;
  size_t variables = 0;
  size_t read_of_destination = 0;
  std::vector<ir::Column> loaded;
  std::vector<ir::Column> saved;
  int column_words = 1;  // The most that a task loads or saves of a vertex.
  RecordLayout record;
  bool renumbered = false;
  ir::PropertyId id_property = 0;  // Each vertex's id, for neighbours to read, and for itself if it is renumbered.
  std::vector<ir::Remark> remarks;

  // Never empty, so that it can be a part of a wider bus.
  ir::Bus BusOf(const std::vector<ir::PropertyId>& properties) const;
  std::vector<ir::EdgeUse> EdgeUses() const;
  bool Has(Unit unit) const;
  bool HasUnits() const;
  // The properties of its own vertex that a task's update needs in order to give these, and its other results.
  std::set<ir::PropertyId> ReadByUpdate(const Task& task, const std::vector<ir::PropertyId>& given) const;
};

EngineProgram PlanEngineProgram(const ir::Program& program, const ir::Schedule& schedule);

}  // namespace edgemill::rtlgen
