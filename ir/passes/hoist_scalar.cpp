#include <fmt/core.h>

#include <algorithm>

#include "ir/passes/cost.h"
#include "ir/passes/describe.h"
#include "ir/passes/passes.h"
#include "ir/walk.h"

namespace edgemill::ir::passes {
namespace {

// Outside every loop an assignment's latency is paid once, so a smaller saving is worth it.
constexpr int kRunThreshold = 200;

// A statement on the way down to an expression, and the assignments to be put before it.
struct Frame {
  std::set<VariableId> written;
  SourceLine where;
  Block hoisted;
  std::map<NodeId, NodeId> replacements;
};

class Hoister {
 public:
  explicit Hoister(const Pass& pass) : pass_(pass), program_(pass.program), expressions_(pass.program.expressions) {}

  void HoistIn(Block& block) {
    Block result;
    for (Statement& statement : block) {
      const SourceLine where = std::visit([](const auto& action) { return action.where; }, statement.action);
      frames_.push_back({.where = where});
      if (auto* loop = std::get_if<Loop>(&statement.action)) {
        if (loop->count) *loop->count = Hoist(*loop->count, Level::kScalar, frames_.size() - 1);
        frames_.back().written = Written({&statement, 1}).variables;
        HoistIn(loop->body);
        if (loop->until) *loop->until = Hoist(*loop->until, Level::kScalar, frames_.size());
      } else {
        ForEachRoot({&statement, 1}, [&](NodeId& root, Level level) {
          if (level != Level::kHint) root = Hoist(root, level, frames_.size() - 1);
        });
      }
      result.insert(result.end(), frames_.back().hoisted.begin(), frames_.back().hoisted.end());
      result.push_back(std::move(statement));
      frames_.pop_back();
    }
    block = std::move(result);
  }

 private:
  // For each node of the cone that reads only scalars: how many loops, of the `depth` around it, it has to stay inside.
  std::map<NodeId, size_t> DepthsNeeded(const std::vector<NodeId>& cone, size_t depth) const {
    std::map<NodeId, size_t> depths;
    for (const NodeId id : cone) {
      const Node& node = expressions_[id];
      if (Arity(node.op) == 0 && !IsScalarLeaf(node.op)) continue;
      if (!std::ranges::all_of(node.Operands(), [&](NodeId operand) { return depths.contains(operand); })) continue;
      size_t needed = node.op == Op::kVariable ? depth : 0;
      while (needed > 0 && !frames_[needed - 1].written.contains(static_cast<VariableId>(node.index))) --needed;
      for (const NodeId operand : node.Operands()) needed = std::max(needed, depths.at(operand));
      depths[id] = needed;
    }
    return depths;
  }

  bool Pays(NodeId id, Level level, size_t needed, size_t depth) const {
    // Leaving a loop saves latency, for which area is a fair stand-in.
    const int copies_saved = Copies(level) - (needed < depth ? 0 : 1);
    return copies_saved > 0 && Area(expressions_, id) * copies_saved >= (needed == 0 ? kRunThreshold : kHoistThreshold);
  }

  // Replaces the largest scalar parts of `root` that pay with variables. It is evaluated inside `depth` loops.
  NodeId Hoist(NodeId root, Level level, size_t depth) {
    std::set<NodeId> reached{root};
    std::map<NodeId, NodeId> replaced;
    const std::vector<NodeId> cone = expressions_.Cone({&root, 1});
    const std::map<NodeId, size_t> depths = DepthsNeeded(cone, depth);
    for (auto id = cone.rbegin(); id != cone.rend(); ++id) {
      if (!reached.contains(*id)) continue;
      if (depths.contains(*id) && Pays(*id, level, depths.at(*id), depth)) {
        replaced[*id] = Store(*id, depths.at(*id), level, depth);
      } else {
        for (const NodeId operand : expressions_[*id].Operands()) reached.insert(operand);
      }
    }
    return Rewrite(expressions_, root, [&](const Node&, NodeId old) {
      return replaced.contains(old) ? std::optional(replaced.at(old)) : std::nullopt;
    });
  }

  NodeId Store(NodeId id, size_t needed, Level level, size_t depth) {
    if (frames_[needed].replacements.contains(id)) return frames_[needed].replacements.at(id);
    const SourceLine from = frames_[level == Level::kScalar ? depth - 1 : depth].where;
    pass_.Note(
        from, fmt::format("hoisted {} to {}", Describe(program_, id),
                          needed == 0 ? "the run" : "each trip of the loop at " + ToString(frames_[needed - 1].where)));
    const SourceLine where = expressions_[id].where.line != 0 ? expressions_[id].where : from;
    const VariableId variable = AddVariable(program_, "hoisted", expressions_[id].type, where);
    const NodeId value = Hoist(id, Level::kScalar, needed);
    frames_[needed].hoisted.push_back({Assign{variable, value, where}});
    return frames_[needed].replacements[id] = ReadVariable(program_, variable);
  }

  const Pass& pass_;
  Program& program_;
  Expressions& expressions_;
  std::vector<Frame> frames_;  // The loops around the statement in hand, outermost first, then that statement.
};

}  // namespace

void HoistScalars(const Pass& pass) { Hoister(pass).HoistIn(pass.program.body); }

}  // namespace edgemill::ir::passes
