// Weights, edges' properties, and the loop over common neighbours.
#include <fmt/core.h>

#include "dsl/recording/accumulators.h"
#include "dsl/recording/names.h"
#include "dsl/recording/stages.h"
#include "dsl/recording/type_rules.h"

namespace edgemill {
namespace dsl {
namespace {

std::string_view Spelling(ir::Direction direction) {
  return direction == ir::Direction::kIn ? "InEdges" : direction == ir::Direction::kOut ? "OutEdges" : "AllEdges";
}

ir::Side SideOf(const Recorder& recorder, const LocatedEdge& edge, std::string_view what) {
  recorder.RequireEdgeLoop(what);
  if (!edge.common) return ir::Side::kItem;
  if (recorder.Level() != Scope::Kind::kCommonLoop)
    recorder.Fail("an edge to a common neighbour has no meaning outside its loop; Reduce what you need of it there");
  return edge.common->is_of_neighbor ? ir::Side::kOfNeighbor : ir::Side::kOfVertex;
}

// Neither end of an edge is a common neighbour of the two, whatever self-loops they have.
ir::NodeId IsThirdVertex(Recorder& recorder) {
  const auto is = [&](ir::Op end) {
    return recorder.Apply(ir::Op::kEqual, ir::kBool,
                          {recorder.Leaf(ir::Op::kCommonId, ir::kVertex), recorder.Leaf(end, ir::kVertex)});
  };
  return recorder.Apply(ir::Op::kNot, ir::kBool,
                        {recorder.Apply(ir::Op::kOr, ir::kBool, {is(ir::Op::kOwnId), is(ir::Op::kNeighborId)})});
}

}  // namespace

void DeclareWeights(ir::Type type, bool non_negative, Place place) {
  Recorder& recorder = Recorder::At(place);
  auto& weight = recorder.draft.program.weight;
  recorder.RequireTopLevel("weights must be declared");
  if (weight) {
    recorder.Fail(fmt::format("the weights are already declared at {}; use those, with Cast for another type",
                              ToString(weight->where)));
  }
  if (!IsNumber(type)) recorder.Fail("weights must be numbers: UInt, Int, Fixed or a float");
  weight = ir::Weight{type, non_negative, recorder.Line()};
}

Handle ReadWeight(ir::Type type, const LocatedEdge& edge) {
  Recorder& recorder = Recorder::At(edge.place);
  return recorder.HandleFor(
      recorder.Leaf(ir::Op::kWeight, type, 0, static_cast<uint32_t>(SideOf(recorder, edge, "a weight"))));
}

Entries DeclareEdgeProperty(const std::string& name, const Fields& initial, EdgeSet edges, Place place) {
  Recorder& recorder = Recorder::At(place);
  auto& properties = recorder.draft.program.properties;
  recorder.RequireTopLevel("a property must be declared");
  RequireNewPropertyName(recorder, name);
  RequireFieldNames(recorder, initial);
  RequireNoVector(recorder, initial, "an EdgeProperty");
  if (name == "source" || name == "target")
    recorder.Fail(fmt::format("\"{}\" names a column of the edges' results; choose another name", name));
  for (const Field& field : initial) {
    const Handle& value = field.value->GetHandle();
    if (value.form != Handle::Form::kConstant)
      recorder.Fail("an EdgeProperty starts from a constant; set anything else in an edge loop with UpdateEdge");
    properties.push_back({.name = name + field.suffix,
                          .type = value.type,
                          .initial = recorder.NodeFor(*field.value),
                          .where = recorder.Line(),
                          .edges = DirectionOf(edges)});
  }
  return recorder.EntriesFor(properties.size() - initial.size(), initial.size());
}

Values ReadEdgeProperty(const Entries& property, const LocatedEdge& edge) {
  Recorder& recorder = Recorder::At(edge.place);
  recorder.RequireOwn(property.recording);
  const ir::Side side = SideOf(recorder, edge, "an edge's property");
  const ir::Direction walked = side == ir::Side::kOfNeighbor ? recorder.sweep.theirs : recorder.sweep.direction;
  Nodes fields;
  for (uint32_t i = property.first; i < property.first + property.count; ++i) {
    const ir::Property& field = recorder.draft.program.properties[i];
    if (field.edges != walked) {
      recorder.Fail(fmt::format(
          "this edge is one of {0}, but \"{1}\" lies in the order of {2} ({3}); walk {2}, or declare it with {0}",
          Spelling(walked), field.name, Spelling(*field.edges), ToString(field.where)));
    }
    fields.push_back(recorder.Leaf(ir::Op::kEdgeProperty, field.type, i, static_cast<uint32_t>(side)));
  }
  return recorder.ValuesFor(fields);
}

}  // namespace dsl

void Foreach(CommonRange range, const std::function<void(CommonNeighbor)>& body, dsl::Place place) {
  dsl::Recorder& recorder = dsl::Recorder::At(place);
  recorder.RequireEdgeLoop("a loop over common neighbours");
  if (recorder.Level() == dsl::Scope::Kind::kCommonLoop)
    recorder.Fail("loops over common neighbours cannot nest; keep the inner result in an EdgeProperty, and read that");
  recorder.sweep.theirs = range.theirs ? dsl::DirectionOf(*range.theirs) : recorder.sweep.direction;
  const ir::NodeId wanted = recorder.Guarded(recorder.Constant(ir::kBool, 1), recorder.Constant(ir::kBool, 0));
  dsl::RequireNoEarlierTotal(recorder, {wanted});
  recorder.Within(dsl::Scope::Kind::kCommonLoop, [&] {
    // The Ifs around the loop decide whether it runs at all.
    recorder.draft.scopes.back().guard = dsl::IsThirdVertex(recorder);
    body({Vertex(recorder.HandleFor(recorder.Leaf(ir::Op::kCommonId, ir::kVertex)))});
  });
  dsl::CollectCommonTerms(recorder, wanted);
}

Bool IsRepeat(Edge, dsl::Place place) {
  dsl::Recorder& recorder = dsl::Recorder::At(place);
  recorder.RequireEdgeLoop("IsRepeat");
  const ir::Direction edges = recorder.sweep.direction;
  const ir::PropertyId repeats = dsl::Borrow(recorder, {.type = ir::kBool, .edges = edges});
  recorder.AddStep(ir::Errand{ir::Repeats{}, edges, {repeats}, recorder.Line()});
  return Bool(recorder.HandleFor(dsl::ReadHere(recorder, repeats)));
}

}  // namespace edgemill
