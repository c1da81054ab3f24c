#include "rtlgen/frontier/trips.h"

#include <algorithm>

namespace edgemill::rtlgen {
using namespace ir;
using passes::Values;

Trips::Trips(Symbols& all_symbols, Prover& prover, const Statement& statement)
    : symbols(all_symbols),
      loop(std::get_if<Loop>(&statement.action)),
      body(loop != nullptr ? std::span(loop->body) : std::span(&statement, 1)),
      written(loop != nullptr ? Written({&statement, 1}) : StateSet{}),
      prover_(prover),
      entry_(symbols.Before(statement)) {
  FindCounters();
}

bool Trips::Holds(NodeId claim) const {
  const std::optional<Bits> known = passes::ConstantOf(symbols.nodes, claim);
  if (known) return *known != 0;
  const Logic& logic = symbols.logic;
  const std::optional<Weight>& weight = symbols.program.weight;
  if (!weight || !weight->non_negative) return prover_.Holds(claim);
  const NodeId value = symbols.nodes.Leaf(Op::kWeight, weight->type);
  return prover_.Holds(logic.Implies(logic.Apply(Op::kLessEqual, kBool, {logic.Like(value, 0), value}), claim));
}

void Trips::FindCounters() {
  const Logic& logic = symbols.logic;
  const Values before = AnyVariables();
  SymbolicState after{before};
  symbols.Run(body, after);
  for (const VariableId id : written.variables) {
    const NodeId first = before.at(id), last = after.variables.at(id);
    const Type type = symbols.nodes[first].type;
    if (!IsInteger(type) || id == loop->counter) continue;
    const NodeId stride = logic.Replace(last, [&](const Node& leaf) {
      return symbols.nodes.Intern(leaf) == first ? std::optional(logic.Like(first, 0)) : std::nullopt;
    });
    const std::optional<Bits> bits = passes::ConstantOf(symbols.nodes, stride);
    if (bits && Holds(logic.Same(last, logic.Apply(Op::kAdd, type, {first, stride})))) strides_[id] = *bits;
  }
}

Values Trips::AnyVariables() const {
  Values variables = entry_.variables;
  for (const VariableId id : written.variables) variables[id] = symbols.Any(symbols.program.variables[id].type);
  return variables;
}

Values Trips::VariablesAt(size_t position, NodeId trip) const {
  const Logic& logic = symbols.logic;
  SymbolicState state{logic.IsFalse(trip) ? entry_.variables : AnyVariables()};
  if (loop != nullptr) state.variables[loop->counter] = trip;
  for (const auto& [id, stride] : strides_) {
    const NodeId first = entry_.variables.at(id);
    const Type type = symbols.nodes[first].type;
    const NodeId risen =
        logic.Apply(Op::kMultiply, type, {logic.Apply(Op::kCast, type, {trip}), logic.Like(first, stride)});
    state.variables[id] = logic.Apply(Op::kAdd, type, {first, risen});
  }
  symbols.Run(body.first(position), state);
  return state.variables;
}

std::optional<NodeId> Trips::FromBeforeTheLoop(size_t position, NodeId root) const {
  SymbolicState state;
  if (loop != nullptr) state.variables[loop->counter] = symbols.nodes.Constant(UIntType(32), 0);
  symbols.Run(body.first(position), state);
  const NodeId value = ValueIn(symbols.logic, root, {state.variables});
  const auto is_symbol = [&](NodeId id) { return symbols.nodes[id].op == Op::kPort; };
  return std::ranges::any_of(symbols.nodes.Cone({&value, 1}), is_symbol) ? std::nullopt : std::optional(value);
}

SymbolicVertex Trips::FirstAt(size_t position) const {
  SymbolicState state{VariablesAt(0, symbols.nodes.Constant(UIntType(32), 0)), entry_.vertex};
  symbols.Run(body.first(position), state);
  return state.vertex;
}

SymbolicVertex Trips::Around(size_t position, NodeId trip, SymbolicVertex vertex) const {
  SymbolicState state{VariablesAt(position + 1, trip), std::move(vertex)};
  symbols.Run(body.subspan(position + 1), state);
  state.variables = VariablesAt(0, Next(trip));
  symbols.Run(body.first(position), state);
  return state.vertex;
}

NodeId Trips::Next(NodeId trip) const {
  return symbols.logic.Apply(Op::kAdd, UIntType(32), {trip, symbols.logic.Like(trip, 1)});
}

bool Trips::ReadsChangingVariable(NodeId root) const {
  return passes::Common(passes::ReadsOf(symbols.nodes, root).variables, written.variables).has_value();
}

bool Trips::ReadsChangingState(NodeId root) const {
  const passes::Reads reads = passes::ReadsOf(symbols.nodes, root);
  return !reads.reduced.empty() || passes::Common(reads.own, written.properties) ||
         passes::Common(reads.neighbor, written.properties);
}

}  // namespace edgemill::rtlgen
