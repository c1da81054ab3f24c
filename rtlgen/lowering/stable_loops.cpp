#include "rtlgen/lowering/stable_loops.h"

#include "rtlgen/frontier/tracking.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

VariableId AddFlag(Program& program, std::string name) {
  program.variables.push_back({.name = std::move(name), .type = kBool});
  return static_cast<VariableId>(program.variables.size() - 1);
}

void NoteChanges(Program& program, Block& block, const std::vector<PropertyId>& watched, VariableId changed) {
  Expressions& nodes = program.expressions;
  for (auto statement = block.begin(); statement != block.end(); ++statement) {
    if (auto* loop = std::get_if<Loop>(&statement->action)) NoteChanges(program, loop->body, watched, changed);
    auto* sweep = std::get_if<Sweep>(&statement->action);
    const auto term = sweep == nullptr ? std::nullopt : ChangesAny(nodes, *sweep, {watched.begin(), watched.end()});
    if (!term) continue;
    const NodeId either = nodes.Apply(Op::kOr, kBool, {nodes.Leaf(Op::kLeft, kBool), nodes.Leaf(Op::kRight, kBool)});
    const VariableId by_sweep = AddFlag(program, "sweep_changed");
    sweep->global_reductions.push_back({{{either}, {0}}, {*term}, {by_sweep}, sweep->where});
    const NodeId so_far = nodes.Apply(
        Op::kOr, kBool, {nodes.Leaf(Op::kVariable, kBool, changed), nodes.Leaf(Op::kVariable, kBool, by_sweep)});
    statement = block.insert(statement + 1, {Assign{changed, so_far}});
  }
}

void LowerBlock(Program& program, Block& block) {
  Expressions& nodes = program.expressions;
  for (Statement& statement : block) {
    auto* loop = std::get_if<Loop>(&statement.action);
    if (loop == nullptr) continue;
    LowerBlock(program, loop->body);
    if (loop->stable.empty()) continue;
    const VariableId changed = AddFlag(program, "changed");
    NoteChanges(program, loop->body, loop->stable, changed);
    loop->body.insert(loop->body.begin(), {Assign{changed, nodes.Constant(kBool, 0)}});
    const NodeId stable = nodes.Apply(Op::kNot, kBool, {nodes.Leaf(Op::kVariable, kBool, changed)}, loop->where);
    loop->until = loop->until ? nodes.Apply(Op::kOr, kBool, {*loop->until, stable}, loop->where) : stable;
    loop->stable.clear();
  }
}

}  // namespace

void LowerStableLoops(Program& program) { LowerBlock(program, program.body); }

}  // namespace edgemill::rtlgen
