#include "edgemill/dsl/declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "dsl/recording/computed_vertex.h"
#include "dsl/recording/elements.h"
#include "dsl/recording/names.h"
#include "dsl/recording/type_rules.h"

namespace edgemill {
namespace dsl {
namespace {

using ir::NodeId;
using ir::Op;
using Source = ir::Property::Source;

constexpr int kLargestListCapacity = 1024;

void RequireKnownAtStart(const Recorder& recorder, const Nodes& initial, PropertyRole role) {
  if (role == PropertyRole::kInput &&
      recorder.FindLeaf(initial, [](const ir::Node& leaf) { return leaf.op != Op::kConstant; })) {
    recorder.Fail("an Input's default must be a constant; write a literal");
  }
  const auto comes_later = [&](const ir::Node& leaf) {
    return leaf.op == Op::kVariable ||
           (leaf.op == Op::kOwnProperty && recorder.last_update.contains(static_cast<ir::PropertyId>(leaf.index)));
  };
  if (recorder.FindLeaf(initial, comes_later)) {
    recorder.Fail(
        "initial values are set before anything runs, so they cannot use a Variable, a reduction or an updated "
        "property; set this property in a vertex loop with UpdateVertex");
  }
}

Nodes ListElements(Recorder& recorder, const Entries& list) {
  recorder.RequireOwn(list.recording);
  const ir::Parameter& parameter = recorder.draft.program.parameters[list.first];
  Nodes elements;
  for (uint32_t i = 0; i < parameter.list_capacity; ++i)
    elements.push_back(recorder.Leaf(Op::kParameter, parameter.type, list.first, i));
  return elements;
}

// Pairwise, so that the logic is shallow.
NodeId AnyOf(Recorder& recorder, std::span<const NodeId> truths) {
  if (truths.size() == 1) return truths.front();
  const size_t half = truths.size() / 2;
  return recorder.Apply(Op::kOr, ir::kBool,
                        {AnyOf(recorder, truths.first(half)), AnyOf(recorder, truths.subspan(half))});
}

// A degree is a property that is added when first read.
UInt<32> Degree(Source source, const char* name, const Operand& vertex) {
  Recorder& recorder = Recorder::At(vertex.Where());
  auto& properties = recorder.draft.program.properties;
  const size_t index = std::ranges::find(properties, source, &ir::Property::source) - properties.begin();
  if (index == properties.size()) {
    properties.push_back({.name = name, .type = UInt<32>::kType, .source = source, .where = recorder.Line()});
  }
  return Unflatten<UInt<32>>(ReadProperty(recorder.EntriesFor(index, 1), vertex));
}

UInt<32> Count(Op op, Place place) {
  Recorder& recorder = Recorder::At(place);
  return UInt<32>(recorder.HandleFor(recorder.Leaf(op, UInt<32>::kType)));
}

Property<UInt<16>> DeclareSourceSet(const Graph& graph, const std::string& name, const std::optional<Values>& defaults,
                                    Place place) {
  const ir::ParameterId parameter = DeclareParameter(name, ir::kVertex, defaults, {}, place).first;
  const auto counts = graph.Input<UInt<16>>(name, {}, place);
  ir::Program& program = Recorder::At(place).draft.program;
  program.parameters[parameter].list_capacity = ir::Parameter::kSet;
  program.properties.back().listed_by = parameter;
  return counts;
}

// Returns the Bool that says whether the condition has held.
ir::Variable& AddWarning(const Operand& condition, const std::string& message, std::string_view what) {
  Recorder& recorder = Recorder::At(condition.Where());
  recorder.RequireControlLevel(what);
  if (message.empty()) recorder.Fail(fmt::format("{} needs a message; say what it means", what));
  const ir::VariableId raised = recorder.AddVariable("warning", ir::kBool);
  recorder.draft.program.variables[raised].warning = message;
  NodeId value = recorder.Guarded(recorder.NodeFor(condition.As(ir::kBool)), recorder.Constant(ir::kBool, 0));
  if (recorder.Enclosing(Scope::Kind::kLoop))
    value = recorder.Apply(Op::kOr, ir::kBool, {recorder.ReadVariable(raised), value});
  recorder.AddStep(ir::Assign{raised, value, recorder.Line()});
  return recorder.draft.program.variables[raised];
}

}  // namespace

Entries DeclareProperty(const std::string& name, const Fields& shape, PropertyRole role,
                        const std::function<Values(Vertex)>& initial, Place place) {
  Recorder& recorder = Recorder::At(place);
  auto& properties = recorder.draft.program.properties;
  recorder.RequireTopLevel("a property must be declared");
  RequireNewPropertyName(recorder, name);
  RequireFieldNames(recorder, shape);
  if (name == "vertex") recorder.Fail("\"vertex\" names the first column of the results; choose another name");
  if (role == PropertyRole::kDistance && !IsNumber(shape.front().value->GetHandle().type)) {
    recorder.Fail("a Distance must be a number; declare this with graph.Property");
  }

  Nodes values;
  recorder.Within(Scope::Kind::kInitialValue, [&] {
    values = recorder.NodesFor(initial(Vertex(recorder.HandleFor(recorder.Leaf(Op::kOwnId, ir::kVertex)))));
  });
  RequireKnownAtStart(recorder, values, role);
  const Entries declared = recorder.EntriesFor(properties.size(), shape.size());
  std::vector<ir::Update> of_vectors;
  for (uint32_t i = 0; i < shape.size(); ++i) {
    const ir::Type type = recorder[values[i]].type;
    if (shape[i].elements != 0 && role != PropertyRole::kInput)
      of_vectors.push_back({declared.first + i, std::exchange(values[i], recorder.Constant(type, 0)), recorder.Line()});
    properties.push_back({.name = name + shape[i].suffix,
                          .type = type,
                          .source = role == PropertyRole::kInput ? Source::kInput : Source::kExpression,
                          .initial = values[i],
                          .is_distance = role == PropertyRole::kDistance,
                          .where = recorder.Line(),
                          .elements = shape[i].elements});
  }
  if (!of_vectors.empty()) recorder.Within(Scope::Kind::kVertexLoop, [&] { StoreVectors(recorder, of_vectors); });
  return declared;
}

Values ReadProperty(const Entries& property, const Operand& vertex) {
  static const std::map<Op, Op> kLeafAt{
      {Op::kOwnId, Op::kOwnProperty}, {Op::kNeighborId, Op::kNeighborProperty}, {Op::kCommonId, Op::kCommonProperty}};
  const Value id = vertex.As(ir::kVertex);
  Recorder& recorder = Recorder::At(vertex.Where());
  recorder.RequireOwn(property.recording);
  const NodeId at = recorder.NodeFor(id);
  const auto leaf = kLeafAt.find(recorder[at].op);
  Nodes fields;
  for (uint32_t i = property.first; i < property.first + property.count; ++i) {
    const ir::Type type = recorder.draft.program.properties[i].type;
    fields.push_back(leaf != kLeafAt.end() ? recorder.Leaf(leaf->second, type, i) : LookUp(recorder, i, at));
  }
  return recorder.ValuesFor(fields);
}

Entries DeclareParameter(const std::string& name, ir::Type type, const std::optional<Values>& defaults,
                         std::optional<int> capacity, Place place) {
  Recorder& recorder = Recorder::At(place);
  auto& parameters = recorder.draft.program.parameters;
  recorder.RequireTopLevel("a parameter must be declared");
  RequireNewName<ir::Parameter>(recorder, "a parameter", name, parameters, [](const auto&) { return true; });
  if (capacity && (*capacity < 1 || *capacity > kLargestListCapacity)) {
    recorder.Fail(fmt::format("a list's capacity must be 1 to {}, not {}; for more, use graph.Input",
                              kLargestListCapacity, *capacity));
  }
  ir::Parameter parameter{.name = name,
                          .type = type,
                          .list_capacity = static_cast<uint32_t>(capacity.value_or(0)),
                          .where = recorder.Line()};
  if (!defaults) parameter.default_kind = ir::Parameter::Default::kBusiestVertex;
  for (const Value& value : defaults.value_or(Values{})) {
    if (value.GetHandle().form != Handle::Form::kConstant)
      recorder.Fail("a parameter's default must be a constant; write a literal");
    parameter.default_values.push_back(value.GetHandle().index);
  }
  if (capacity && parameter.default_values.size() > parameter.list_capacity) {
    recorder.Fail(
        fmt::format("this list has {} defaults but holds {}; raise its capacity", defaults->size(), *capacity));
  }
  parameters.push_back(std::move(parameter));
  return recorder.EntriesFor(parameters.size() - 1, 1);
}

void RestrictParameter(const Entries& entry, const Value& least, const Value& most, Place place) {
  Recorder& recorder = Recorder::At(place);
  ir::Parameter& parameter = recorder.draft.program.parameters[entry.first];
  if (!IsNumber(parameter.type)) recorder.Fail("only a number can have a range");
  if (least.GetHandle().form != Handle::Form::kConstant || most.GetHandle().form != Handle::Form::kConstant)
    recorder.Fail("the ends of a range must be constants");
  parameter.range = {least.GetHandle().index, most.GetHandle().index};
  if (!parameter.Allows(parameter.range->least)) recorder.Fail("this range is empty; write {least, most}");
  if (!std::ranges::all_of(parameter.default_values, [&](ir::Bits value) { return parameter.Allows(value); }))
    recorder.Fail("the default lies outside the range; change one of them");
}

Handle ReadParameter(const Entries& parameter, Place place) {
  Recorder& recorder = Recorder::At(place);
  return recorder.HandleFor(
      recorder.Leaf(Op::kParameter, recorder.draft.program.parameters[parameter.first].type, parameter.first));
}

Handle ListSize(const Entries& list, Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireOwn(list.recording);
  return recorder.HandleFor(recorder.Leaf(Op::kListSize, UInt<32>::kType, list.first));
}

Handle ListEntry(const Entries& list, const Operand& index) {
  Recorder& recorder = Recorder::At(index.Where());
  std::vector<Values> choices;
  for (const NodeId element : ListElements(recorder, list)) choices.push_back(recorder.ValuesFor({element}));
  return Choose(choices, index).front().GetHandle();
}

Handle ListContains(const Entries& list, const Operand& value) {
  Recorder& recorder = Recorder::At(value.Where());
  const Nodes elements = ListElements(recorder, list);
  const NodeId wanted = recorder.NodeFor(value.As(recorder[elements.front()].type));
  const NodeId size = recorder.Leaf(Op::kListSize, UInt<32>::kType, list.first);
  Nodes matches;
  for (const NodeId element : elements) {
    const NodeId is_given =
        recorder.Apply(Op::kLess, ir::kBool, {recorder.Constant(UInt<32>::kType, matches.size()), size});
    matches.push_back(
        recorder.Apply(Op::kAnd, ir::kBool, {is_given, recorder.Apply(Op::kEqual, ir::kBool, {element, wanted})}));
  }
  return recorder.HandleFor(AnyOf(recorder, matches));
}

void OutputProperty(const Entries& property, Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireOwn(property.recording);
  recorder.RequireTopLevel("an output must be named");
  for (ir::Property& field : std::span(recorder.draft.program.properties).subspan(property.first, property.count)) {
    if (const std::optional<std::string_view> why = WhyNoOutput(field)) recorder.Fail(*why);
    field.is_output = true;
  }
}

void OutputValue(const std::string& name, const Fields& fields, Place place) {
  Recorder& recorder = Recorder::At(place);
  auto& variables = recorder.draft.program.variables;
  recorder.RequireTopLevel("an output must be named");
  RequireNewName<ir::Variable>(recorder, "an output", name, variables,
                               [](const auto& variable) { return variable.is_output; });
  RequireFieldNames(recorder, fields);
  RequireNoVector(recorder, fields, "a reported value");
  for (const Field& field : fields) {
    const ir::VariableId variable = recorder.AddVariable("output", field.value->GetHandle().type);
    variables[variable].name = name + field.suffix;
    variables[variable].is_output = true;
    recorder.Initialize(variable, recorder.NodeFor(*field.value));
  }
}

}  // namespace dsl

Vertex Program::Source(const std::string& name, dsl::Place place) {
  return Vertex(dsl::ReadParameter(dsl::DeclareParameter(name, ir::kVertex, {}, {}, place), place));
}

List<Vertex> Program::Sources(const std::string& name, int capacity, dsl::Place place) {
  return edgemill::List<Vertex>(dsl::DeclareParameter(name, ir::kVertex, {}, capacity, place));
}

void Program::WarnIf(const dsl::Operand& condition, const std::string& message) {
  dsl::AddWarning(condition, message, "a warning");
}

void Program::FailIf(const dsl::Operand& condition, const std::string& message,
                     const std::optional<UnlessSet>& unless) {
  ir::Variable& failure = dsl::AddWarning(condition, message, "a FailIf");
  failure.fails = true;
  if (!unless) return;
  const dsl::Recorder& recorder = dsl::Recorder::Current();
  const std::vector<ir::Parameter>& parameters = recorder.draft.program.parameters;
  const auto parameter = std::ranges::find(parameters, unless->parameter, &ir::Parameter::name);
  if (parameter == parameters.end())
    recorder.Fail(fmt::format("there is no parameter named \"{}\"; declare it before this line", unless->parameter));
  failure.unless_set = static_cast<ir::ParameterId>(parameter - parameters.begin());
}

Property<UInt<16>> Graph::SourceSet(const std::string& name, dsl::Place place) const {
  return dsl::DeclareSourceSet(*this, name, std::nullopt, place);
}

Property<UInt<16>> Graph::RequiredSourceSet(const std::string& name, dsl::Place place) const {
  return dsl::DeclareSourceSet(*this, name, dsl::Values{}, place);
}

void Graph::RequireUndirected(dsl::Place place) const {
  dsl::Recorder& recorder = dsl::Recorder::At(place);
  recorder.RequireTopLevel("RequireUndirected must stand");
  recorder.draft.program.requires_undirected = recorder.Line();
}

UInt<32> Graph::VertexCount(dsl::Place place) const { return dsl::Count(ir::Op::kVertexCount, place); }

UInt<32> Graph::EdgeCount(dsl::Place place) const { return dsl::Count(ir::Op::kEdgeCount, place); }

UInt<32> InDegree(const dsl::Operand& vertex) { return dsl::Degree(dsl::Source::kInDegree, "in_degree", vertex); }

UInt<32> OutDegree(const dsl::Operand& vertex) { return dsl::Degree(dsl::Source::kOutDegree, "out_degree", vertex); }

}  // namespace edgemill
