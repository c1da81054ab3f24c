#include <algorithm>

#include "ir/passes/join.h"
#include "ir/passes/passes.h"
#include "ir/walk.h"

namespace edgemill::ir::passes {
namespace {

// An output keeps its id, so its new initial value may read only earlier properties, and no other may want its old one.
bool MayChangeInitial(const Program& program, PropertyId id) {
  const std::set<PropertyId> inputs = ReadsOf(program.expressions, program.properties[id].initial).own;
  if (!inputs.empty() && *inputs.rbegin() >= id) return false;
  return std::ranges::none_of(program.properties, [&](const Property& other) {
    return HasInitial(other) && ReadsOf(program.expressions, other.initial).own.contains(id);
  });
}

// An initial value is computed whole in every lane, its scalars too.
bool NeedsDivider(const Expressions& expressions, NodeId root) {
  return std::ranges::any_of(expressions.Cone({&root, 1}), [&](NodeId id) {
    return expressions[id].op == Op::kDivide || expressions[id].op == Op::kRemainder || expressions[id].op == Op::kSqrt;
  });
}

// The program without the vertex sweep at `position`, which only assignments precede.
std::optional<Program> Absorb(Program program, size_t position) {
  Expressions& expressions = program.expressions;
  Values zeros;
  for (VariableId id = 0; id < program.variables.size(); ++id)
    zeros[id] = expressions.Constant(program.variables[id].type, 0);
  const Values variables = AfterAssignments(expressions, std::span(program.body).first(position), zeros);
  const Values updated = UpdatedValues(std::get<Sweep>(program.body[position].action));
  program.body.erase(program.body.begin() + static_cast<ptrdiff_t>(position));
  for (const auto& [id, update] : updated) {
    const Property property = program.properties[id];
    for (const VariableId variable : ReadsOf(expressions, update).variables) {
      if (NeedsDivider(expressions, variables.at(variable))) return std::nullopt;
    }
    const NodeId value = Substitute(expressions, update, Op::kVariable, variables);
    if (!property.is_output) {
      ReplaceProperty(program, program.body, id,
                      AddProperty(program, property.name + "_set", property.type, property.where, value));
    } else if (property.source == Property::Source::kExpression) {
      program.properties[id].initial = Substitute(expressions, value, Op::kOwnProperty, {{id, property.initial}});
    } else {
      return std::nullopt;
    }
  }
  for (const auto& [id, update] : updated) {
    if (program.properties[id].is_output && !MayChangeInitial(program, id)) return std::nullopt;
  }
  return program;
}

}  // namespace

void HoistToInitialValues(const Pass& pass) {
  while (const std::optional<size_t> position = NextSweep(pass.program.body, 0)) {
    const Sweep sweep = std::get<Sweep>(pass.program.body[*position].action);
    if (sweep.ReadsEdges() || !sweep.global_reductions.empty()) return;
    if (sweep.fusion.request == FusionHints::Request::kNoFuse) return;
    std::optional<Program> absorbed = Absorb(pass.program, *position);
    if (!absorbed || (!pass.Fits(*absorbed) && pass.Fits(pass.program))) return;
    pass.program = std::move(*absorbed);
    pass.Note(sweep.where, "its run at the program's start became initial values");
  }
}

}  // namespace edgemill::ir::passes
