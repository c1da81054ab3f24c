#pragma once

#include <bitset>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "reference/evaluator.h"
#include "reference/stretch_set.h"

namespace edgemill::reference {

// A comparison of a property with a scalar, as in depth[u] == level. Floats are left out: their bits do not sort.
struct Threshold {
  const ir::Node* property;
  const Column* scalar;
};

// Finds the vertices whose results followed from a variable: not those where a Select, And or Or discarded it. What
// comes of a Threshold does not count, since the property's values tell where that changes.
class VariableTrace {
 public:
  // The evaluators already have the sweep's expressions.
  VariableTrace(const ir::Expressions& expressions, const ir::Sweep& sweep, const Evaluator& edge_values,
                const Evaluator& vertex_values);

  const std::vector<Threshold>& Thresholds() const { return thresholds_; }

  // Called after each evaluation of a stretch's edges, with the arguments of Accumulator::Add.
  void AddEdges(std::span<const uint32_t> ends, size_t first);
  // Called after the evaluation of its vertices. Gives the part that covers the followers, if there are any.
  std::optional<Stretch> Finish(Stretch stretch);

 private:
  using Rows = std::bitset<kBlockRows>;

  // The nodes of one evaluator that a variable can reach, operands first.
  struct Reach {
    const Evaluator* values;
    std::vector<ir::NodeId> nodes;
  };

  void FindReach(std::span<const ir::NodeId> roots, Reach& reach);
  std::optional<Threshold> AsThreshold(const ir::Node& node, const Evaluator& values) const;
  void Trace(const Reach& reach, uint32_t rows);
  Rows TraceNode(const ir::Node& node, const Evaluator& values, uint32_t rows) const;
  Rows Following(ir::NodeId id) const;

  const ir::Expressions& expressions_;
  const ir::Sweep& sweep_;
  std::vector<ir::NodeId> results_;  // The updates' values, and the global reductions' terms.
  Reach edges_;
  Reach vertices_;
  std::vector<Threshold> thresholds_;
  std::map<ir::NodeId, Rows> following_;  // For each node reached, the rows where it follows a variable.
  std::map<uint64_t, Rows> totals_;       // The same for each edge reduction reached, by vertex.
};

}  // namespace edgemill::reference
