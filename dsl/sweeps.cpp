#include "edgemill/dsl/sweeps.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "dsl/recording/accumulators.h"
#include "dsl/recording/elements.h"
#include "dsl/recording/stages.h"

namespace edgemill {
namespace {

using dsl::DirectionOf;
using dsl::Recorder;
using ir::Op;
using ir::Operation;

Recorder& NoteEdgeOperation(std::string_view name, Operation operation, const Directives& directives,
                            dsl::Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireEdgeLoop(name);
  recorder.AddDirectives(operation, directives);
  return recorder;
}

ir::PropertyId UpdatedProperty(const Recorder& recorder, const ir::Node& target) {
  if (target.op == Op::kNeighborProperty) {
    recorder.Fail(
        "a vertex cannot write its neighbour's property; let the neighbour pull instead: loop over the edges "
        "the other way, Reduce the values, and UpdateVertex(property[v], result)");
  }
  if (ReadsProperty(target.op) && recorder.draft.program.properties[target.index].is_temporary) {
    recorder.Fail(
        "UpdateVertex sets a whole property of the swept vertex; for another vertex, write ReduceInto(property, "
        "vertex, value, MinOf<T>()) or the like, and for one element of a Vector, Map over ElementNumbers");
  }
  if (target.op != Op::kOwnProperty)
    recorder.Fail("UpdateVertex's first argument must be property[v], or a field of it");
  if (dsl::IsDegree(recorder.draft.program.properties[target.index])) {
    recorder.Fail("a degree cannot be updated; declare a property that starts from it");
  }
  const ir::Property& property = recorder.draft.program.properties[target.index];
  if (property.elements != 0 && property.source == ir::Property::Source::kInput)
    recorder.Fail("an Input that is a Vector cannot be updated; declare a Property that starts from it");
  if (recorder.IsInEdgeLoop()) {
    recorder.Fail(
        "UpdateVertex cannot be in an edge loop, whose edges run side by side; Reduce the edges' values, and "
        "update the vertex after the loop");
  }
  return static_cast<ir::PropertyId>(target.index);
}

// A later update replaces an earlier one where its condition holds.
void AddUpdate(Recorder& recorder, ir::PropertyId property, ir::NodeId target, ir::NodeId value) {
  recorder.last_update[property] = recorder.draft.steps.size();
  const bool is_of_edge = recorder.draft.program.properties[property].edges.has_value();
  auto& updates = is_of_edge ? recorder.sweep.edge_updates : recorder.sweep.updates;
  const auto earlier = std::ranges::find(updates, property, &ir::Update::property);
  if (earlier == updates.end()) {
    updates.push_back({property, recorder.Guarded(value, target), recorder.Line()});
    return;
  }
  if (recorder.draft.scopes[recorder.CurrentScope()].kind != dsl::Scope::Kind::kCondition) {
    recorder.Fail(fmt::format("this discards the update of \"{}\" at {}; keep one {}, or put this one under an If",
                              recorder.draft.program.properties[property].name, ToString(earlier->where),
                              is_of_edge ? "UpdateEdge" : "UpdateVertex"));
  }
  earlier->value = recorder.Guarded(value, earlier->value);
}

VertexRange Request(VertexRange vertices, VertexRange::Fusion fusion, dsl::Place place) {
  if (vertices.fusion != VertexRange::Fusion::kAutomatic && vertices.fusion != fusion) {
    Recorder::At(place).Fail("this vertex loop is marked both Fuse and NoFuse; keep one");
  }
  vertices.fusion = fusion;
  return vertices;
}

ir::FusionHints HintsOf(Recorder& recorder, const VertexRange& vertices) {
  ir::FusionHints hints{.independent = vertices.independent};
  if (vertices.fusion == VertexRange::Fusion::kFuse) hints.request = ir::FusionHints::Request::kFuse;
  if (vertices.fusion == VertexRange::Fusion::kNoFuse) hints.request = ir::FusionHints::Request::kNoFuse;
  for (const UInt<32>& end : vertices.ends) hints.range.push_back(recorder.NodeFor(end));
  return hints;
}

// Runs the open vertex loop's body under the condition that the vertex is in the loop's range.
void WithinRange(Recorder& recorder, const std::function<void()>& body) {
  const std::vector<ir::NodeId> range = recorder.sweep.fusion.range;
  if (range.empty()) return body();
  const ir::NodeId rank = recorder.Apply(Op::kReinterpret, UInt<32>::kType, {recorder.Leaf(Op::kOwnId, ir::kVertex)});
  const ir::NodeId from_first = recorder.Apply(Op::kLessEqual, ir::kBool, {range[0], rank});
  const ir::NodeId before_end = recorder.Apply(Op::kLess, ir::kBool, {rank, range[1]});
  recorder.Within(dsl::Scope::Kind::kCondition, body, recorder.Apply(Op::kAnd, ir::kBool, {from_first, before_end}));
}

// Runs the open vertex loop's body as an If on the loop's condition would.
void WhereActive(Recorder& recorder, const VertexRange& vertices, const std::function<void()>& body) {
  if (!vertices.condition) return body();
  const Bool is_active = vertices.condition(Vertex(recorder.HandleFor(recorder.Leaf(Op::kOwnId, ir::kVertex))));
  recorder.Within(dsl::Scope::Kind::kCondition, body, recorder.NodeFor(is_active));
}

// The open sweep is left with its scalars alone.
void StoreVectorUpdates(Recorder& recorder) {
  dsl::OpenSweep& sweep = recorder.sweep;
  const auto rest = std::ranges::stable_partition(sweep.updates, [&](const ir::Update& update) {
    return recorder.draft.program.properties[update.property].elements == 0;
  });
  sweep.has_stored = !rest.empty();
  dsl::StoreVectors(recorder, {rest.begin(), rest.end()});
  sweep.updates.erase(rest.begin(), rest.end());
}

}  // namespace

VertexRange ActiveVertex(const Graph&, const dsl::Operand& first, const dsl::Operand& end) {
  return {.ends = {UInt<32>(first.As(UInt<32>::kType).GetHandle()), UInt<32>(end.As(UInt<32>::kType).GetHandle())}};
}

VertexRange Fuse(VertexRange vertices, dsl::Place place) {
  return Request(std::move(vertices), VertexRange::Fusion::kFuse, place);
}

VertexRange NoFuse(VertexRange vertices, dsl::Place place) {
  return Request(std::move(vertices), VertexRange::Fusion::kNoFuse, place);
}

VertexRange Independent(VertexRange vertices) {
  vertices.independent = true;
  return vertices;
}

void Foreach(VertexRange vertices, const std::function<void(VertexIndex)>& body, dsl::Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireControlLevel("a vertex loop");
  recorder.sweep.where = recorder.Line();
  recorder.sweep.fusion = HintsOf(recorder, vertices);
  const auto visit = [&] { WhereActive(recorder, vertices, [&] { body({}); }); };
  const dsl::ScopeId loop = recorder.Within(dsl::Scope::Kind::kVertexLoop, [&] {
    WithinRange(recorder, visit);
    Recorder::At(place);
    dsl::LandArrivals(recorder);
    StoreVectorUpdates(recorder);
  });
  dsl::AddSweep(recorder, loop);
}

void Foreach(EdgeRange range, const std::function<void(EdgeIndex)>& body, dsl::Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireVertexLoop("an edge loop");
  if (recorder.IsInEdgeLoop()) {
    recorder.Fail(
        "edge loops cannot nest; compute the inner result in an earlier vertex loop, and keep it in a property");
  }
  dsl::OpenSweep& sweep = recorder.sweep;
  const size_t earlier_effects = sweep.edge_effects;
  if (std::exchange(sweep.has_edge_loop, true) && sweep.direction != DirectionOf(range.edges)) {
    recorder.Fail(
        "the edge loops of one vertex loop must go the same way; split the vertex loop in two, or use AllEdges");
  }
  sweep.direction = DirectionOf(range.edges);
  recorder.Within(dsl::Scope::Kind::kEdgeLoop, [&] { body({}); });
  dsl::CollectEdgeTerms(recorder);
  if (sweep.edge_effects == earlier_effects) {
    recorder.Fail("this edge loop has no effect; call Reduce(term, reduction) in it");
  }
}

Vertex GetVertex(VertexIndex, const Directives& directives, dsl::Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireVertexLoop("GetVertex");
  recorder.AddDirectives(Operation::kGetVertex, directives);
  return Vertex(recorder.HandleFor(recorder.Leaf(Op::kOwnId, ir::kVertex)));
}

EdgeRange GetOffset(const dsl::Operand& vertex, const Directives& directives) {
  return GetOffset(vertex, InEdges, directives);
}

EdgeRange GetOffset(const dsl::Operand& vertex, EdgeSet edges, const Directives& directives) {
  Recorder& recorder = Recorder::At(vertex.Where());
  recorder.RequireVertexLoop("GetOffset");
  if (recorder[recorder.NodeFor(vertex.As(ir::kVertex))].op != Op::kOwnId) {
    recorder.Fail(
        "only the edges of the vertex from GetVertex can be walked; to look two hops away, keep the first "
        "hop's result in a property, and read it in a second vertex loop");
  }
  recorder.AddDirectives(Operation::kGetOffset, directives);
  return {edges};
}

Edge GetEdge(EdgeIndex, const Directives& directives, dsl::Place place) {
  NoteEdgeOperation("GetEdge", Operation::kGetEdge, directives, place);
  return {};
}

Vertex GetNeighbor(Edge, const Directives& directives, dsl::Place place) {
  Recorder& recorder = NoteEdgeOperation("GetNeighbor", Operation::kGetNeighbor, directives, place);
  return Vertex(recorder.HandleFor(recorder.Leaf(Op::kNeighborId, ir::kVertex)));
}

void dsl::NoteProcess(const Directives& directives, Place place) {
  NoteEdgeOperation("Process", Operation::kProcess, directives, place);
}

void dsl::RecordUpdate(const Values& targets, const Values& values, const Directives& directives, Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireVertexLoop("UpdateVertex");
  recorder.AddDirectives(Operation::kUpdateVertex, directives);
  for (size_t i = 0; i < targets.size(); ++i) {
    const ir::NodeId target = recorder.NodeFor(targets[i]);
    const ir::NodeId value = recorder.NodeFor(values[i]);
    AddUpdate(recorder, UpdatedProperty(recorder, recorder[target]), target, value);
  }
}

void dsl::RecordEdgeUpdate(const Values& targets, const Values& values, Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireEdgeLoop("UpdateEdge");
  if (recorder.Level() == Scope::Kind::kCommonLoop)
    recorder.Fail(
        "UpdateEdge cannot be in a loop over common neighbours; Reduce their values, and update the edge after the "
        "loop");
  for (size_t i = 0; i < targets.size(); ++i) {
    const ir::NodeId target = recorder.NodeFor(targets[i]);
    const auto property = static_cast<ir::PropertyId>(recorder[target].index);
    if (recorder[target].op != Op::kEdgeProperty || recorder.draft.program.properties[property].is_temporary)
      recorder.Fail("UpdateEdge's first argument must be property[e] of an EdgeProperty, or a field of it");
    AddUpdate(recorder, property, target, recorder.NodeFor(values[i]));
  }
  for (const ir::Update& update : recorder.sweep.edge_updates) RequireNoEarlierTotal(recorder, {update.value});
  ++recorder.sweep.edge_effects;
}

}  // namespace edgemill
