#include "rtlgen/frontier/symbolic.h"

#include "ir/walk.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

std::optional<NodeId> Find(const passes::Values& values, uint64_t index) {
  const auto found = values.find(static_cast<uint32_t>(index));
  return found == values.end() ? std::nullopt : std::optional(found->second);
}

std::optional<NodeId> LeafIn(const Node& leaf, const SymbolicState& state) {
  if (leaf.op == Op::kVariable) return Find(state.variables, leaf.index);
  if (leaf.op == Op::kOwnProperty) return Find(state.vertex.properties, leaf.index);
  return leaf.op == Op::kOwnId ? state.vertex.id : std::nullopt;
}

}  // namespace

NodeId ValueIn(const Logic& logic, NodeId root, const SymbolicState& state) {
  return logic.Replace(root, [&](const Node& leaf) { return LeafIn(leaf, state); });
}

NodeList SymbolicSweep::Nothing() const {
  NodeList fields;
  for (const EdgeReduction& reduction : sweep.edge_reductions)
    std::ranges::copy(Identity(reduction.reducer), std::back_inserter(fields));
  return fields;
}

NodeList SymbolicSweep::Combine(const NodeList& left, const NodeList& right) const {
  NodeList fields;
  for (const EdgeReduction& reduction : sweep.edge_reductions) {
    const size_t first = fields.size();
    for (const NodeId root : reduction.reducer.combine) {
      fields.push_back(Replace(root, [&](const Node& leaf) -> std::optional<NodeId> {
        if (leaf.op == Op::kConstant) return std::nullopt;
        return (leaf.op == Op::kLeft ? left : right)[first + leaf.index];
      }));
    }
  }
  return fields;
}

NodeList SymbolicSweep::Terms(const SymbolicState& state, const SymbolicVertex& neighbor) const {
  NodeList fields;
  for (const EdgeReduction& reduction : sweep.edge_reductions) {
    for (const NodeId term : reduction.terms) {
      fields.push_back(Replace(term, [&](const Node& leaf) -> std::optional<NodeId> {
        if (leaf.op == Op::kNeighborId) return neighbor.id.value_or(nodes.Leaf(Op::kOwnId, kVertex));
        if (leaf.op != Op::kNeighborProperty) return LeafIn(leaf, state);
        return Find(neighbor.properties, leaf.index).value_or(nodes.Leaf(Op::kOwnProperty, leaf.type, leaf.index));
      }));
    }
  }
  return fields;
}

NodeList SymbolicSweep::Effects(const SymbolicState& state, const NodeList& reduced) const {
  NodeList effects;
  const auto add = [&](NodeId root) {
    effects.push_back(Replace(root, [&](const Node& leaf) -> std::optional<NodeId> {
      if (leaf.op != Op::kReduced) return LeafIn(leaf, state);
      size_t field = leaf.element;
      for (size_t earlier = 0; earlier < leaf.index; ++earlier) field += sweep.edge_reductions[earlier].terms.size();
      return reduced[field];
    }));
  };
  for (const Update& update : sweep.updates) add(update.value);
  for (const GlobalReduction& reduction : sweep.global_reductions) std::ranges::for_each(reduction.terms, add);
  return effects;
}

NodeList SymbolicSweep::NoEffects(const SymbolicVertex& vertex) const {
  NodeList effects;
  for (const Update& update : sweep.updates) {
    const NodeId own = nodes.Leaf(Op::kOwnProperty, nodes[update.value].type, update.property);
    effects.push_back(Find(vertex.properties, update.property).value_or(own));
  }
  for (const GlobalReduction& reduction : sweep.global_reductions)
    std::ranges::copy(Identity(reduction.reducer), std::back_inserter(effects));
  return effects;
}

SymbolicVertex SymbolicSweep::After(const SymbolicState& state, const NodeList& reduced) const {
  SymbolicVertex vertex = state.vertex;
  const NodeList effects = Effects(state, reduced);
  for (size_t i = 0; i < sweep.updates.size(); ++i) vertex.properties[sweep.updates[i].property] = effects[i];
  return vertex;
}

NodeList Symbols::AnyLike(const NodeList& values) {
  NodeList symbols;
  for (const NodeId value : values) symbols.push_back(Any(nodes[value].type));
  return symbols;
}

SymbolicVertex Symbols::AnyVertex() {
  SymbolicVertex vertex{Any(kVertex)};
  for (PropertyId id = 0; id < program.properties.size(); ++id)
    vertex.properties[id] = Any(program.properties[id].type);
  return vertex;
}

void Symbols::Forget(const Statement& loop, SymbolicState& state) {
  const StateSet written = Written({&loop, 1});
  for (const VariableId id : written.variables) state.variables[id] = Any(program.variables[id].type);
  for (const PropertyId id : written.properties) state.vertex.properties[id] = Any(program.properties[id].type);
}

void Symbols::Run(std::span<const Statement> statements, SymbolicState& state) {
  for (const Statement& statement : statements) {
    if (const auto* assign = std::get_if<Assign>(&statement.action)) {
      state.variables[assign->variable] = ValueIn(logic, assign->value, state);
    } else if (const auto* sweep = std::get_if<Sweep>(&statement.action)) {
      const SymbolicSweep symbolic(nodes, *sweep);
      state.vertex = symbolic.After(state, AnyLike(symbolic.Nothing()));
      for (const VariableId id : Written({&statement, 1}).variables)
        state.variables[id] = Any(program.variables[id].type);
    } else {
      Forget(statement, state);
    }
  }
}

bool Symbols::RunUpTo(const Block& block, const Statement& end, SymbolicState& state) {
  for (const Statement& statement : block) {
    if (&statement == &end) return true;
    Run({&statement, 1}, state);
    const auto* loop = std::get_if<Loop>(&statement.action);
    if (loop == nullptr) continue;
    SymbolicState inside = state;
    if (!RunUpTo(loop->body, end, inside)) continue;
    state = std::move(inside);
    return true;
  }
  return false;
}

SymbolicState Symbols::Before(const Statement& statement) {
  SymbolicState state{.vertex = AnyVertex()};
  for (VariableId id = 0; id < program.variables.size(); ++id)
    state.variables[id] = nodes.Constant(program.variables[id].type, 0);
  for (PropertyId id = 0; id < program.properties.size(); ++id) {
    const Property& property = program.properties[id];
    if (property.source == Property::Source::kExpression)
      state.vertex.properties[id] = ValueIn(logic, property.initial, state);
  }
  RunUpTo(program.body, statement, state);
  return state;
}

}  // namespace edgemill::rtlgen
