#pragma once

#include <map>
#include <vector>

#include "graphs/graph.h"
#include "ir/execution.h"
#include "reference/change_log.h"
#include "reference/evaluator.h"

namespace edgemill::reference {

// A property's values, in the order of ir::Results, or a variable's one value.
struct Stored {
  std::vector<ir::Bits> bits;
  std::vector<double> slack;    // Empty if all are exact.
  std::vector<Blame> blame;     // Empty if there is none.
  bool cancels = false;         // As in a Column, of any value held so far.
  double peak = 0;              // For floats: the largest finite magnitude held so far.
  ChangeLog changes;            // To bits, slack or blame. A change of form counts as one at every vertex.
  ChangeLog::Mark limited = 0;  // For floats: when a loop last limited the slack.

  void Load(size_t first, size_t rows, Column& column) const;
  void Gather(const uint32_t* positions, size_t rows, Column& column) const;
  void Store(size_t first, size_t rows, const Column& column);

  // Whether taking the values of `next` leaves the flags of a loaded Column as they are.
  bool KeepsForm(const Stored& next) const;
  // This and Patch are only for a `next` that keeps the form.
  bool SameAt(size_t vertex, const Stored& next) const;
  // Takes some of the values of `next`.
  void Patch(size_t first, size_t rows, const Stored& next);
  // Takes all of them, and leaves `next` the old ones.
  void Replace(Stored& next);
  // Logs a change. If that makes too many to be worth listing, it logs all vertices and gives false.
  bool NoteChange(size_t vertex);
};

// A copy of inexact floats that takes half the cache when they are read at random.
class PackedFloats {
 public:
  // Brings the copy up to date. It is always given the same arguments.
  void Pack(const Stored& stored, double share);
  void Gather(const uint32_t* positions, size_t rows, Column& column) const;

 private:
  struct Entry {
    uint32_t bits;
    float magnitude;  // The slack over the share.
  };

  std::vector<Entry> entries_;
  ChangeLog::Mark packed_ = 0;
  double share_ = 0;
  bool cancels_ = false;
};

// The last sweep, counted from 1, that changed a property.
struct LastChange {
  uint64_t here = 0;
  uint64_t surely = 0;    // By more than the slack.
  uint64_t possibly = 0;  // Here, or in a run that reduces in another order.
};

struct EdgeSet {
  const graphs::Csr* csr = nullptr;
  graphs::Csr owned;
  std::vector<ir::Bits> weights;
};

// A running program's values.
struct State {
  State(const ir::Program& source, const graphs::Graph& input_graph, const ir::Inputs& given, Tolerance tolerance,
        Grouping grouping);

  uint32_t VertexCount() const { return graph.out_edges.VertexCount(); }
  uint32_t BlockCount() const { return static_cast<uint32_t>((uint64_t{VertexCount()} + kBlockRows - 1) / kBlockRows); }
  const EdgeSet& Edges(ir::Direction direction);

  // Evaluator::Prepare's loader.
  Evaluator::LoadLeaf Scalars() const;
  // Loads kOwnId or kOwnProperty for the vertices from `first` on.
  // Fails the run if the values that a property takes have wrapped.
  void Keep(ir::PropertyId id, const Column& values, size_t rows) const;
  void LoadOwn(const ir::Node& leaf, uint32_t first, size_t rows, Column& column) const;

  const ir::Program& program;
  const graphs::Graph& graph;
  const ir::Inputs& inputs;
  Context context;
  std::vector<Stored> properties;
  std::vector<Stored> variables;
  std::map<ir::PropertyId, LastChange> watched;  // The properties that some loop wants stable.
  uint64_t sweeps_run = 0;
  uint64_t edges_processed = 0;  // As if every sweep were full.
  uint64_t vertices_evaluated = 0;

 private:
  ir::Bits Scalar(const ir::Node& leaf) const;
  void Initialise(ir::PropertyId id);

  std::map<ir::Direction, EdgeSet> edges_;
};

}  // namespace edgemill::reference
