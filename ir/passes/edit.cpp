#include "ir/passes/edit.h"

#include <algorithm>

#include "ir/walk.h"

namespace edgemill::ir::passes {
namespace {

void VisitBlocks(Block& block, std::vector<Loop*>& loops, const VisitBlock& visit) {
  for (Statement& statement : block) {
    auto* loop = std::get_if<Loop>(&statement.action);
    if (loop == nullptr) continue;
    loops.push_back(loop);
    VisitBlocks(loop->body, loops, visit);
    loops.pop_back();
  }
  visit(block, loops);
}

template <typename Item>
std::string UnusedName(const std::vector<Item>& items, const std::string& base) {
  std::string name = base;
  for (int number = 2; std::ranges::count(items, name, &Item::name) > 0; ++number) {
    name = base + "_" + std::to_string(number);
  }
  return name;
}

void ReplaceWrites(Program& program, std::span<Statement> statements, PropertyId from, PropertyId to) {
  for (Statement& statement : statements) {
    if (auto* loop = std::get_if<Loop>(&statement.action)) {
      std::ranges::replace(loop->stable, from, to);
      ReplaceWrites(program, loop->body, from, to);
    } else if (auto* errand = std::get_if<Errand>(&statement.action)) {
      std::ranges::replace(errand->targets, from, to);
    } else if (auto* sweep = std::get_if<Sweep>(&statement.action)) {
      for (Update& update : sweep->updates) {
        if (update.property != from) continue;
        update = {to, CastTo(program.expressions, update.value, program.properties[to].type), update.where};
      }
    }
  }
}

}  // namespace

void ForEachRoot(Sweep& sweep, const VisitRoot& visit) {
  for (NodeId& end : sweep.fusion.range) visit(end, Level::kHint);
  for (EdgeReduction& reduction : sweep.edge_reductions) {
    for (NodeId& term : reduction.terms) visit(term, Level::kOfEdge);
  }
  for (Update& update : sweep.edge_updates) visit(update.value, Level::kOfEdge);
  for (Update& update : sweep.updates) visit(update.value, Level::kOfVertex);
  for (GlobalReduction& reduction : sweep.global_reductions) {
    for (NodeId& term : reduction.terms) visit(term, Level::kOfVertex);
  }
}

void ForEachRoot(std::span<Statement> statements, const VisitRoot& visit) {
  for (Statement& statement : statements) {
    if (auto* assign = std::get_if<Assign>(&statement.action)) visit(assign->value, Level::kScalar);
    if (auto* sweep = std::get_if<Sweep>(&statement.action)) ForEachRoot(*sweep, visit);
    if (auto* errand = std::get_if<Errand>(&statement.action)) ir::ForEachRoot(*errand, visit);
    if (auto* loop = std::get_if<Loop>(&statement.action)) {
      if (loop->count) visit(*loop->count, Level::kScalar);
      ForEachRoot(loop->body, visit);
      if (loop->until) visit(*loop->until, Level::kScalar);
    }
  }
}

void ForEachRoot(Program& program, const VisitRoot& visit) {
  for (Property& property : program.properties) {
    if (HasInitial(property)) visit(property.initial, Level::kInitial);
  }
  ForEachRoot(program.body, visit);
}

void ForEachBlock(Program& program, const VisitBlock& visit) {
  std::vector<Loop*> loops;
  VisitBlocks(program.body, loops, visit);
}

void ForEachSweep(std::span<Statement> statements, const std::function<void(Sweep&)>& visit) {
  for (Statement& statement : statements) {
    if (auto* sweep = std::get_if<Sweep>(&statement.action)) visit(*sweep);
    if (auto* loop = std::get_if<Loop>(&statement.action)) ForEachSweep(loop->body, visit);
  }
}

bool IsWatched(PropertyId property, const std::vector<Loop*>& loops) {
  return std::ranges::any_of(loops, [&](const Loop* loop) { return std::ranges::count(loop->stable, property) > 0; });
}

void Reads::Add(const Expressions& expressions, NodeId root) {
  for (const NodeId id : expressions.Cone({&root, 1})) {
    const Node& node = expressions[id];
    const auto index = static_cast<uint32_t>(node.index);
    if (node.op == Op::kOwnProperty) own.insert(index);
    if (node.op == Op::kNeighborProperty || node.op == Op::kCommonProperty) neighbor.insert(index);
    if (node.op == Op::kEdgeProperty) off_chip.insert(index);
    if (node.op == Op::kVariable) variables.insert(index);
    if (node.op == Op::kReduced) reduced.emplace(index, node.element);
    own_side |= node.op == Op::kOwnId || node.op == Op::kOwnProperty;
    neighbor_side |= node.op == Op::kNeighborId || node.op == Op::kNeighborProperty;
    edge |= node.op >= Op::kWeight && node.op <= Op::kCommonProperty;
  }
}

Reads ReadsOf(const Expressions& expressions, NodeId root) {
  Reads reads;
  reads.Add(expressions, root);
  return reads;
}

Reads ReadsOf(const Expressions& expressions, std::span<Statement> statements) {
  Reads reads;
  ForEachRoot(statements, [&](NodeId root, Level level) {
    if (level != Level::kHint) reads.Add(expressions, root);
  });
  ForEachStatement(statements, [&](const Statement& statement) {
    const auto* errand = std::get_if<Errand>(&statement.action);
    if (const auto* load = errand != nullptr ? std::get_if<LoadElement>(&errand->kind) : nullptr)
      reads.off_chip.insert(load->vector);
  });
  return reads;
}

std::optional<uint32_t> Common(const std::set<uint32_t>& a, const std::set<uint32_t>& b) {
  const auto found = std::ranges::find_if(a, [&](uint32_t id) { return b.contains(id); });
  return found == a.end() ? std::nullopt : std::optional(*found);
}

NodeId Rewrite(Expressions& expressions, NodeId root, const Rule& rule) {
  std::map<NodeId, NodeId> rebuilt;
  for (const NodeId id : expressions.Cone({&root, 1})) {
    Node node = expressions[id];
    for (int i = 0; i < Arity(node.op); ++i) node.operands[i] = rebuilt.at(node.operands[i]);
    const std::optional<NodeId> replacement = rule(node, id);
    rebuilt[id] = replacement ? *replacement : expressions.Intern(node);
  }
  return rebuilt.at(root);
}

void ReplaceRoots(Program& program, const std::function<NodeId(NodeId root, const Sweep* sweep)>& rewrite) {
  ForEachRoot(program, [&](NodeId& root, Level level) {
    if (level == Level::kScalar || level == Level::kInitial) root = rewrite(root, nullptr);
  });
  ForEachSweep(program.body, [&](Sweep& sweep) {
    const Sweep before = sweep;
    ForEachRoot(sweep, [&](NodeId& root, Level) { root = rewrite(root, &before); });
  });
}

NodeId Substitute(Expressions& expressions, NodeId root, Op leaf, const Values& values) {
  return Rewrite(expressions, root, [&](const Node& node, NodeId) {
    const auto value = node.op == leaf ? values.find(static_cast<uint32_t>(node.index)) : values.end();
    return value == values.end() ? std::nullopt : std::optional(value->second);
  });
}

Values UpdatedValues(const Sweep& sweep) {
  Values values;
  for (const Update& update : sweep.updates) values[update.property] = update.value;
  return values;
}

void ReplaceProperty(Program& program, std::span<Statement> statements, PropertyId from, PropertyId to) {
  Expressions& expressions = program.expressions;
  for (const Op side : {Op::kOwnProperty, Op::kNeighborProperty, Op::kCommonProperty}) {
    const NodeId read =
        CastTo(expressions, expressions.Leaf(side, program.properties[to].type, to), program.properties[from].type);
    ForEachRoot(statements, [&](NodeId& root, Level) { root = Substitute(expressions, root, side, {{from, read}}); });
  }
  ReplaceWrites(program, statements, from, to);
}

void MoveReducedReads(Expressions& expressions, Sweep& sweep, const FieldMoves& moves) {
  ForEachRoot(sweep, [&](NodeId& root, Level) {
    root = Rewrite(expressions, root, [&](const Node& node, NodeId) -> std::optional<NodeId> {
      if (node.op != Op::kReduced) return std::nullopt;
      const auto [reduction, field] = moves.at({node.index, node.element});
      return expressions.Leaf(Op::kReduced, node.type, reduction, static_cast<uint32_t>(field));
    });
  });
}

VariableId AddVariable(Program& program, const std::string& name, Type type, const SourceLine& where) {
  program.variables.push_back({.name = UnusedName(program.variables, name), .type = type, .where = where});
  return static_cast<VariableId>(program.variables.size() - 1);
}

PropertyId AddProperty(Program& program, const std::string& name, Type type, const SourceLine& where,
                       std::optional<NodeId> initial) {
  program.properties.push_back({.name = UnusedName(program.properties, name),
                                .type = type,
                                .initial = initial ? *initial : program.expressions.Constant(type, 0),
                                .where = where});
  return static_cast<PropertyId>(program.properties.size() - 1);
}

NodeId ReadVariable(Program& program, VariableId variable) {
  return program.expressions.Leaf(Op::kVariable, program.variables[variable].type, variable);
}

std::optional<Bits> ConstantOf(const Expressions& expressions, NodeId id) {
  return expressions[id].op == Op::kConstant ? std::optional(expressions[id].index) : std::nullopt;
}

NodeId CastTo(Expressions& expressions, NodeId value, Type type, const SourceLine& where) {
  return expressions[value].type == type ? value : expressions.Apply(Op::kCast, type, {value}, where);
}

void Compact(Program& program) {
  Expressions kept;
  const auto keep = [&](NodeId& root) { root = kept.Import(program.expressions, root); };
  ForEachRoot(program, [&](NodeId& root, Level) { keep(root); });
  ForEachSweep(program.body, [&](Sweep& sweep) { ForEachCombine(sweep, keep); });
  ForEachBlock(program, [&](Block& block, const std::vector<Loop*>&) {
    for (Statement& statement : block) {
      if (auto* errand = std::get_if<Errand>(&statement.action)) ForEachCombine(*errand, keep);
    }
  });
  program.expressions = std::move(kept);
}

}  // namespace edgemill::ir::passes
