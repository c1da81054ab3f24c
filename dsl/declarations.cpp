#include "edgemill/dsl/declarations.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "dsl/recording/recorder.h"

namespace edgemill {
namespace dsl {
namespace {

using ir::NodeId;
using ir::Op;
using Source = ir::Property::Source;

constexpr int kLargestListCapacity = 1024;

// Names appear in command lines, CSV headers and Verilog.
void RequirePlainName(const Recorder& recorder, std::string_view name) {
  if (name.empty()) recorder.Fail("a name cannot be empty; give one");
  const auto is_plain = [](unsigned char c) { return c < 128 && (std::isalnum(c) != 0 || c == '_' || c == '-'); };
  if (!std::ranges::all_of(name, is_plain)) {
    recorder.Fail(fmt::format("\"{}\" cannot be a name; use only ASCII letters, digits, _ and -", name));
  }
}

// Entries that the recorder named itself are no rivals: they give way when the program is finished.
template <typename Entry>
void RequireNewName(const Recorder& recorder, std::string_view what, const std::string& name,
                    const std::vector<Entry>& entries, const std::function<bool(const Entry&)>& is_rival) {
  RequirePlainName(recorder, name);
  for (const Entry& entry : entries) {
    if (!is_rival(entry) || (entry.name != name && !entry.name.starts_with(name + "."))) continue;
    recorder.Fail(fmt::format("there is already {} named \"{}\", from {}; choose another name", what, name,
                              ToString(entry.where)));
  }
}

void RequireFieldNames(const Recorder& recorder, const Fields& fields) {
  std::set<std::string> seen;
  for (const Field& field : fields) {
    for (size_t dot = 0; dot < field.suffix.size();) {
      const size_t next = field.suffix.find('.', dot + 1);
      RequirePlainName(recorder, std::string_view(field.suffix).substr(dot + 1, next - dot - 1));
      dot = next;
    }
    if (!seen.insert(field.suffix).second) {
      recorder.Fail(fmt::format("this record has two fields named \"{}\"; rename one", field.suffix.substr(1)));
    }
  }
}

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
  RequireNewName<ir::Property>(recorder, "a property", name, properties,
                               [](const auto& property) { return !IsDegree(property); });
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
  for (size_t i = 0; i < shape.size(); ++i) {
    properties.push_back({.name = name + shape[i].suffix,
                          .type = recorder[values[i]].type,
                          .source = role == PropertyRole::kInput ? Source::kInput : Source::kExpression,
                          .initial = values[i],
                          .is_distance = role == PropertyRole::kDistance,
                          .where = recorder.Line()});
  }
  return recorder.EntriesFor(properties.size() - shape.size(), shape.size());
}

Values ReadProperty(const Entries& property, const Operand& vertex) {
  const Value id = vertex.As(ir::kVertex);
  Recorder& recorder = Recorder::At(vertex.Where());
  recorder.RequireOwn(property.recording);
  const Op holder = recorder[recorder.NodeFor(id)].op;
  if (holder != Op::kOwnId && holder != Op::kNeighborId) {
    recorder.Fail(
        "a property can be read only at the vertex from GetVertex or at its neighbour from GetNeighbor; to "
        "fetch another vertex's value, Reduce it in a vertex loop under If(v == wanted, ...)");
  }
  Nodes fields;
  for (uint32_t i = property.first; i < property.first + property.count; ++i) {
    const ir::Type type = recorder.draft.program.properties[i].type;
    fields.push_back(recorder.Leaf(holder == Op::kOwnId ? Op::kOwnProperty : Op::kNeighborProperty, type, i));
  }
  return recorder.ValuesFor(fields);
}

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

Handle ReadWeight(ir::Type type, Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireEdgeLoop("a weight");
  return recorder.HandleFor(recorder.Leaf(Op::kWeight, type));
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
  for (uint32_t i = 0; i < property.count; ++i) recorder.draft.program.properties[property.first + i].is_output = true;
}

void OutputValue(const std::string& name, const Fields& fields, Place place) {
  Recorder& recorder = Recorder::At(place);
  auto& variables = recorder.draft.program.variables;
  recorder.RequireTopLevel("an output must be named");
  RequireNewName<ir::Variable>(recorder, "an output", name, variables,
                               [](const auto& variable) { return variable.is_output; });
  RequireFieldNames(recorder, fields);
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
