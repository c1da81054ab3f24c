#pragma once

#include <map>

#include "rtlgen/lowering/errand_sizes.h"
#include "rtlgen/lowering/task.h"

namespace edgemill::rtlgen {

// Most errands take three steps: sweeps write the operands to memory, a unit replaces them with its results, and a
// sweep reads those back. A vertex's operands lie in a column, and an edge's at the start of its record.
class ErrandPlanner {
 public:
  // Adds to the program the edges' properties that the tasks need.
  explicit ErrandPlanner(ir::Program& program);

  // The errand must be the program's own, and no copy.
  std::vector<Task> TasksOf(const ir::Errand& errand);

  const std::vector<ir::PropertyId>& Operands() const { return operands_; }

 private:
  class Steps;

  ir::Program& program_;
  const ErrandSizes sizes_;
  std::vector<ir::PropertyId> operands_;
  // What an intersection reads of a vertex or a weight is first copied to an edge. By the leaf that is copied.
  std::map<ir::NodeId, ir::PropertyId> copies_;
};

// The buffer of one of the program's vectors.
ir::Argument::Role RoleOfVector(const ir::Property& vector);

}  // namespace edgemill::rtlgen
