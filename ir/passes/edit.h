#pragma once

// Reading and rewriting a program in place.

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "ir/errands.h"

namespace edgemill::ir::passes {

void ForEachRoot(Sweep& sweep, const VisitRoot& visit);
void ForEachRoot(std::span<Statement> statements, const VisitRoot& visit);
void ForEachRoot(Program& program, const VisitRoot& visit);

// Inner blocks first, each with the loops around it, outermost first. `visit` may change the block that it is given.
using VisitBlock = std::function<void(Block& block, const std::vector<Loop*>& loops)>;
void ForEachBlock(Program& program, const VisitBlock& visit);
void ForEachSweep(std::span<Statement> statements, const std::function<void(Sweep&)>& visit);

bool IsWatched(PropertyId property, const std::vector<Loop*>& loops);

struct Reads {
  std::set<PropertyId> own;
  std::set<PropertyId> neighbor;
  std::set<PropertyId> off_chip;  // Edges' properties, and vectors.
  std::set<VariableId> variables;
  std::set<std::pair<size_t, size_t>> reduced;  // Edge reduction and field.
  bool own_side = false;                        // The vertex's id or a property of it.
  bool neighbor_side = false;
  bool edge = false;  // Its weight or a property of it.

  void Add(const Expressions& expressions, NodeId root);
  bool OnlyScalars() const { return !own_side && !neighbor_side && !edge && reduced.empty(); }
  bool HasProperty(PropertyId id) const { return own.contains(id) || neighbor.contains(id) || off_chip.contains(id); }
};
Reads ReadsOf(const Expressions& expressions, NodeId root);
Reads ReadsOf(const Expressions& expressions, std::span<Statement> statements);

// The smallest id in both.
std::optional<uint32_t> Common(const std::set<uint32_t>& a, const std::set<uint32_t>& b);

// Rebuilds an expression from its leaves up. `rule` sees each node with its operands already rebuilt, and its old id;
// it returns a replacement, or nothing to keep the node.
using Rule = std::function<std::optional<NodeId>(const Node& node, NodeId old)>;
NodeId Rewrite(Expressions& expressions, NodeId root, const Rule& rule);
// Replaces every root. `rewrite` also sees the root's sweep as it was, or null outside sweeps.
void ReplaceRoots(Program& program, const std::function<NodeId(NodeId root, const Sweep* sweep)>& rewrite);

// What stands in for the leaves of one kind, by their index.
using Values = std::map<uint32_t, NodeId>;
NodeId Substitute(Expressions& expressions, NodeId root, Op leaf, const Values& values);
Values UpdatedValues(const Sweep& sweep);

// Makes the statements use another property. A property of another type is cast on every read and write.
void ReplaceProperty(Program& program, std::span<Statement> statements, PropertyId from, PropertyId to);

// Redirects the sweep's reads of edge reductions' fields, each given as reduction and field.
using FieldMoves = std::map<std::pair<size_t, size_t>, std::pair<size_t, size_t>>;
void MoveReducedReads(Expressions& expressions, Sweep& sweep, const FieldMoves& moves);

// Each gets a name that no other has. A new property starts at zero unless `initial` is given.
VariableId AddVariable(Program& program, const std::string& name, Type type, const SourceLine& where);
PropertyId AddProperty(Program& program, const std::string& name, Type type, const SourceLine& where,
                       std::optional<NodeId> initial = std::nullopt);
NodeId ReadVariable(Program& program, VariableId variable);

// The node, or something simpler that has the same bits.
NodeId Folded(Expressions& expressions, const Node& node);
std::optional<Bits> ConstantOf(const Expressions& expressions, NodeId id);
// No node is added if the type is already right.
NodeId CastTo(Expressions& expressions, NodeId value, Type type, const SourceLine& where = {});

// Drops the nodes that nothing uses, and joins those that are the same.
void Compact(Program& program);

}  // namespace edgemill::ir::passes
