#pragma once

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "reference/accumulator.h"
#include "reference/stale_vertices.h"
#include "reference/state.h"

namespace edgemill::reference {

// Runs one sweep, as often as asked, a block of vertices at a time.
class SweepRunner {
 public:
  SweepRunner(State& state, const ir::Sweep& sweep);

  // Unless told to be `full`, it may leave out the vertices that are not stale.
  void Run(bool full);

 private:
  Stretch Block(uint32_t block) const;
  bool WritesSlack() const;
  bool RunOnly(std::vector<Stretch> stretches);
  void RunAll();
  void StartTotals();
  void Evaluate(Stretch stretch);
  void ReduceEdges(uint32_t first, uint32_t rows);
  void LoadEdgeLeaf(const ir::Node& leaf, uint32_t first_vertex, uint32_t first_edge, Column& column);
  void UpdateVertices(uint32_t first, uint32_t rows);
  void NoteChanges(size_t update, uint32_t first, uint32_t rows, const Column& values);

  State& state_;
  const ir::Sweep& sweep_;
  const EdgeSet* edges_ = nullptr;
  Evaluator edge_values_;
  Evaluator vertex_values_;
  std::vector<Accumulator> edge_totals_;
  std::vector<Accumulator> global_totals_;
  std::vector<Stored> updated_;  // For each update, the values that take effect when the sweep ends.
  std::vector<uint32_t> ends_;   // Where each vertex's edges stop, within the current block of edges.
  std::vector<uint32_t> owners_;
  std::map<uint64_t, PackedFloats> packed_;  // By property.
  std::unique_ptr<VariableTrace> trace_;     // These two need the evaluators to be filled first.
  std::unique_ptr<StaleVertices> stale_;
  std::vector<std::set<uint32_t>> with_slack_;  // For each update of a watched property, the blocks that it gave slack.
};

}  // namespace edgemill::reference
