// A vertex loop that reaches further than a sweep can becomes several statements. Its own sweep comes last, and alone
// changes the user's properties, so all those before it read what stood when the loop began.
#pragma once

#include "dsl/recording/recorder.h"

namespace edgemill::dsl {

// What expressions read beside scalars.
struct Reach {
  bool vertex = false;
  bool reduced = false;
  bool neighbor = false;
  bool edge = false;
  bool common = false;    // A common neighbour, or an edge to one.
  bool elements = false;  // They stand for each element of a Vector in turn.

  bool IsOfEdge() const { return neighbor || edge || common; }
};
Reach ReachOf(const Recorder& recorder, const Nodes& roots);

// Copies all of an expression that is no scalar. `replace` may give another node for a leaf.
using ReplaceLeaf = std::function<std::optional<ir::NodeId>(const ir::Node& leaf)>;
ir::NodeId Rewrite(Recorder& recorder, ir::NodeId root, const ReplaceLeaf& replace);

// A property like this one that is free until the vertex loop ends, or until it is released.
ir::PropertyId Borrow(Recorder& recorder, ir::Property like, bool is_for_neighbors = false);
// The leaf of a property of the swept vertex, or of the swept edge.
ir::NodeId ReadHere(Recorder& recorder, ir::PropertyId property);

// Refuses, in an edge loop, what reads the result of an earlier one.
void RequireNoEarlierTotal(const Recorder& recorder, const Nodes& of_edge);

// Gives a sweep those of the open vertex loop's edge reductions that it reads.
ir::Sweep WithEdgeReductions(Recorder& recorder, ir::Sweep stage);

// The same values of a vertex, for an errand to read. If they need its edges, a sweep stores them first.
Nodes WithoutEdgeReductions(Recorder& recorder, Nodes values);

}  // namespace edgemill::dsl
