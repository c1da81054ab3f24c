#include "ir/passes/join.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "ir/passes/cost.h"
#include "ir/walk.h"

namespace edgemill::ir::passes {
namespace {

using Request = FusionHints::Request;

// Whether the second sweep needs something that exists only once the first has ended.
Refusal WhyIllegal(const Program& program, Statement& first_statement, Statement& second_statement,
                   const std::vector<Loop*>& loops) {
  const auto& first = std::get<Sweep>(first_statement.action);
  auto& second = std::get<Sweep>(second_statement.action);
  const StateSet written = Written({&first_statement, 1});
  const Reads reads = ReadsOf(program.expressions, {&second_statement, 1});
  if (const auto id = Common(reads.neighbor, written.properties)) {
    return fmt::format("the later reads {} through a neighbour, and the earlier updates it",
                       program.properties[*id].name);
  }
  for (const Update& update : first.edge_updates) {
    if (reads.HasProperty(update.property) || Written({&second_statement, 1}).properties.contains(update.property))
      return fmt::format("the later uses {} of its edges, and the earlier updates it",
                         program.properties[update.property].name);
  }
  if (const auto id = Common(reads.variables, written.variables)) {
    return fmt::format("the later reads {}, a global reduction of the earlier", program.variables[*id].name);
  }
  if (first.ReadsEdges() && second.ReadsEdges() && first.direction != second.direction) {
    return "they follow edges in different directions";
  }
  Reads by_edges;
  ForEachRoot(second, [&](NodeId root, Level level) {
    if (level == Level::kOfEdge) by_edges.Add(program.expressions, root);
  });
  for (const Update& update : first.updates) {
    const std::string& name = program.properties[update.property].name;
    if (by_edges.own.contains(update.property) && !ReadsOf(program.expressions, update.value).reduced.empty()) {
      return fmt::format("the later's edges read {}, which the earlier knows only after its last edge", name);
    }
    if (IsWatched(update.property, loops) && UpdatedValues(second).contains(update.property)) {
      return fmt::format("both update {}, and a loop has to see each change to it", name);
    }
  }
  return std::nullopt;
}

Refusal WhyUnprofitable(const Expressions& expressions, const Sweep& first, const Sweep& second) {
  if (first.fusion.range != second.fusion.range) return "their trip counts differ (Fuse would join them with guards)";
  if (first.fusion.independent != second.fusion.independent)
    return "only one is marked Independent (Fuse overrides this)";
  const Values updated = UpdatedValues(first);
  std::set<PropertyId> repeated;
  for (const EdgeReduction& reduction : second.edge_reductions) {
    for (const NodeId term : reduction.terms) repeated.merge(ReadsOf(expressions, term).own);
  }
  for (const Update& update : second.edge_updates) repeated.merge(ReadsOf(expressions, update.value).own);
  int area = 0;
  for (const PropertyId id : repeated) area += updated.contains(id) ? Area(expressions, updated.at(id)) : 0;
  if (Copies(Level::kOfEdge) * area <= kHoistThreshold) return std::nullopt;
  return "every edge lane would repeat the earlier's update (Fuse overrides this)";
}

void Append(Expressions& expressions, Sweep& first, Sweep second) {
  FieldMoves moves;
  for (size_t i = 0; i < second.edge_reductions.size(); ++i) {
    for (size_t field = 0; field < second.edge_reductions[i].terms.size(); ++field) {
      moves[{i, field}] = {first.edge_reductions.size() + i, field};
    }
  }
  MoveReducedReads(expressions, second, moves);
  const Values updated = UpdatedValues(first);
  ForEachRoot(second, [&](NodeId& root, Level) { root = Substitute(expressions, root, Op::kOwnProperty, updated); });

  if (second.ReadsEdges()) first.direction = second.direction;
  std::erase_if(first.updates, [&](const Update& update) { return UpdatedValues(second).contains(update.property); });
  const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
  append(first.edge_reductions, second.edge_reductions);
  append(first.edge_updates, second.edge_updates);
  append(first.updates, second.updates);
  append(first.global_reductions, second.global_reductions);
  if (first.fusion.range != second.fusion.range) first.fusion.range.clear();
  first.fusion.independent &= second.fusion.independent;
  // The second's request also concerns the sweep after it.
  first.fusion.request = second.fusion.request;
}

}  // namespace

std::optional<size_t> NextSweep(const Block& block, size_t start) {
  while (start < block.size() && std::holds_alternative<Assign>(block[start].action)) ++start;
  return start < block.size() && std::holds_alternative<Sweep>(block[start].action) ? std::optional(start)
                                                                                    : std::nullopt;
}

Values AfterAssignments(Expressions& expressions, std::span<const Statement> assignments, Values values) {
  for (const Statement& statement : assignments) {
    const auto& assign = std::get<Assign>(statement.action);
    const NodeId value = Substitute(expressions, assign.value, Op::kVariable, values);
    values[assign.variable] = value;
  }
  return values;
}

void RaiseSweep(Program& program, Block& block, size_t sweep, size_t to, const std::set<VariableId>& avoid) {
  Expressions& expressions = program.expressions;
  const std::span<Statement> passed = std::span(block).subspan(to, sweep - to);
  const Values values = AfterAssignments(expressions, passed);
  const std::set<VariableId> read = ReadsOf(expressions, passed).variables;
  auto& raised = std::get<Sweep>(block[sweep].action);
  ForEachRoot(raised, [&](NodeId& root, Level) { root = Substitute(expressions, root, Op::kVariable, values); });
  Block copies;
  for (GlobalReduction& reduction : raised.global_reductions) {
    for (VariableId& target : reduction.targets) {
      if (!avoid.contains(target) && !read.contains(target) && !values.contains(target)) continue;
      const Variable variable = program.variables[target];
      const VariableId early = AddVariable(program, variable.name + "_next", variable.type, variable.where);
      copies.push_back({Assign{std::exchange(target, early), ReadVariable(program, early), reduction.where}});
    }
  }
  const auto after = block.begin() + static_cast<ptrdiff_t>(sweep) + 1;
  std::rotate(block.begin() + static_cast<ptrdiff_t>(to), after - 1, after);
  block.insert(after, copies.begin(), copies.end());
}

bool IsForced(const Sweep& first, const Sweep& second) {
  return first.fusion.request == Request::kFuse || second.fusion.request == Request::kFuse;
}

Refusal Join(Program& program, Block& block, size_t first, size_t second, const std::vector<Loop*>& loops) {
  RaiseSweep(program, block, second, first + 1, Written({&block[first], 1}).variables);
  auto& earlier = std::get<Sweep>(block[first].action);
  const auto& later = std::get<Sweep>(block[first + 1].action);
  if (earlier.fusion.request == Request::kNoFuse || later.fusion.request == Request::kNoFuse)
    return "one is marked NoFuse";
  if (Refusal refusal = WhyIllegal(program, block[first], block[first + 1], loops)) return refusal;
  if (!IsForced(earlier, later)) {
    if (Refusal refusal = WhyUnprofitable(program.expressions, earlier, later)) return refusal;
  }
  Append(program.expressions, earlier, later);
  block.erase(block.begin() + static_cast<ptrdiff_t>(first) + 1);
  return std::nullopt;
}

}  // namespace edgemill::ir::passes
