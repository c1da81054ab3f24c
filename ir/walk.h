#pragma once

#include <functional>
#include <set>
#include <vector>

#include "ir/errands.h"

namespace edgemill::ir {

// In source order: a loop comes before the statements that it holds.
void ForEachStatement(std::span<const Statement> block, const std::function<void(const Statement&)>& visit);
std::vector<const Sweep*> Sweeps(const Program& program);
std::vector<const Loop*> Loops(const Program& program);
std::vector<const Errand*> Errands(const Program& program);

// The roots of its reducers' functions.
void ForEachCombine(Sweep& sweep, const std::function<void(NodeId&)>& visit);

inline bool IsSweep(const Statement& statement) { return std::holds_alternative<Sweep>(statement.action); }
// Whether its trips count as iterations. Loops over elements are ignored, here and in Iterates.
bool IsInnermost(const Loop& loop);
bool Iterates(const Program& program);

// Whether its `initial` is in use.
inline bool HasInitial(const Property& property) {
  return property.source == Property::Source::kExpression || property.source == Property::Source::kInput;
}

// Whether Results holds it.
inline bool IsReported(const Variable& variable) {
  return variable.is_output || (!variable.warning.empty() && !variable.unless_set);
}

constexpr bool ReadsProperty(Op leaf) {
  return leaf == Op::kOwnProperty || leaf == Op::kNeighborProperty || leaf == Op::kEdgeProperty ||
         leaf == Op::kCommonProperty;
}

// Whether a reducer's node is one operation on that field of its two operands.
bool CombinesOnlyItself(const Expressions& expressions, const Node& node, size_t field);

// One Float32 field, whose function is exactly the sum of its two operands.
bool IsFloatSum(const Expressions& expressions, const Reducer& reducer);

// The fields whose terms can reach `field`, itself included.
std::vector<size_t> FieldsBehind(const Expressions& expressions, const Reducer& reducer, size_t field);

// Whether the field's function rounds, so that the order of its terms can change its result.
bool RoundsByOrder(const Expressions& expressions, const Reducer& reducer, size_t field);

struct StateSet {
  std::set<PropertyId> properties;
  std::set<VariableId> variables;
};

// All that the statements can set, loops' counters included.
StateSet Written(std::span<const Statement> statements);

// The state that a reduction's order can reach through any chain of values, given every loop's trip counts.
StateSet FindOrderDependent(const Program& program);
// And that which a weight can reach.
StateSet FindWeightDependent(const Program& program);

// The counters of the loops whose `count`, `until` or `stable` reads such state, in source order.
std::vector<VariableId> FloatDecidedLoops(const Program& program);

}  // namespace edgemill::ir
