#include "dsl/recording/computed_vertex.h"

#include "dsl/recording/stages.h"

namespace edgemill::dsl {
namespace {

// An expression of one end of an edge, or of a common neighbour, as that vertex would compute it for itself.
ir::NodeId AsOwn(Recorder& recorder, ir::NodeId root) {
  return Rewrite(recorder, root, [&](const ir::Node& leaf) {
    return recorder.Leaf(ReadsProperty(leaf.op) ? ir::Op::kOwnProperty : ir::Op::kOwnId, leaf.type, leaf.index);
  });
}

}  // namespace

ir::NodeId LookUp(Recorder& recorder, ir::PropertyId property, ir::NodeId at) {
  if (recorder.Level() != Scope::Kind::kVertexLoop && !recorder.IsInEdgeLoop()) {
    recorder.Fail(
        "only a vertex loop can read a property at a vertex of its choice; read it there, or Reduce it in one under "
        "If(v == wanted, ...)");
  }
  const ir::Type type = recorder.draft.program.properties[property].type;
  const ir::NodeId value = ReadHere(recorder, property);
  const Reach reach = ReachOf(recorder, {at});
  if (!reach.IsOfEdge()) {
    const ir::NodeId own = WithoutEdgeReductions(recorder, {at})[0];
    const ir::PropertyId found = Borrow(recorder, {.type = type});
    recorder.AddStep(ir::Errand{ir::Lookup{own, value}, {}, {found}, recorder.Line()});
    return ReadHere(recorder, found);
  }
  // What depends on one vertex alone is looked up once for it, and not once for each of its edges.
  if (!reach.vertex && !reach.edge && reach.neighbor != reach.common) {
    const ir::PropertyId found = Borrow(recorder, {.type = type}, /*is_for_neighbors=*/true);
    recorder.AddStep(ir::Errand{ir::Lookup{AsOwn(recorder, at), value}, {}, {found}, recorder.Line()});
    return recorder.Leaf(reach.common ? ir::Op::kCommonProperty : ir::Op::kNeighborProperty, type, found);
  }
  if (reach.common) {
    recorder.Fail(
        "this vertex depends on a common neighbour and on more, and cannot be looked up; look up each candidate, and "
        "Select between the values");
  }
  RequireNoEarlierTotal(recorder, {at});
  const ir::PropertyId found = Borrow(recorder, {.type = type, .edges = recorder.sweep.direction});
  recorder.AddStep(ir::Errand{ir::Lookup{at, value}, recorder.sweep.direction, {found}, recorder.Line()});
  return ReadHere(recorder, found);
}

Nodes ScatterTerms(Recorder& recorder, ir::NodeId at, const ir::Reducer& reducer, Nodes terms) {
  std::vector<ir::EdgeReduction>& reductions = recorder.sweep.edge_reductions;
  std::optional<ir::Direction> edges;
  if (recorder.IsInEdgeLoop() && ReachOf(recorder, {at}).IsOfEdge()) {
    RequireNoEarlierTotal(recorder, {at});
    edges = recorder.sweep.direction;
  } else {
    // Where a vertex's edges all name the same vertex, it first reduces their terms itself.
    const size_t earlier = reductions.size();
    if (recorder.IsInEdgeLoop()) {
      reductions.push_back({reducer, terms, recorder.Line()});
      for (uint32_t i = 0; i < terms.size(); ++i)
        terms[i] = recorder.Leaf(ir::Op::kReduced, recorder[terms[i]].type, earlier, i);
    }
    terms = WithoutEdgeReductions(recorder, terms);
    at = WithoutEdgeReductions(recorder, {at})[0];
    reductions.resize(earlier);
  }
  ir::Errand errand{ir::Scatter{at, reducer, terms}, edges, {}, recorder.Line()};
  Nodes totals;
  for (const ir::NodeId term : terms) {
    errand.targets.push_back(Borrow(recorder, {.type = recorder[term].type}));
    totals.push_back(ReadHere(recorder, errand.targets.back()));
  }
  recorder.AddStep(std::move(errand));
  return totals;
}

}  // namespace edgemill::dsl
