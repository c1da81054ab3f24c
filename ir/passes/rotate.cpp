#include <fmt/core.h>

#include <algorithm>

#include "ir/passes/join.h"
#include "ir/passes/passes.h"
#include "ir/walk.h"

namespace edgemill::ir::passes {
namespace {

// loop { A; ...; Z }  becomes  A; loop { ...; Z and A }. A then runs once more than before, after the last trip, so
// whatever could show that is first given a private copy.
class Rotation {
 public:
  // `block` is a copy of the block that holds the loop.
  Rotation(Program& program, Block& block, size_t position, std::vector<Loop*> loops)
      : program_(program),
        expressions_(program.expressions),
        block_(block),
        position_(position),
        loop_(std::get<Loop>(block[position].action)),
        loops_(std::move(loops)) {
    loops_.push_back(&loop_);
  }

  Refusal Run(size_t opening, size_t closing) {
    Block& body = loop_.body;
    if (std::get<Sweep>(body[opening].action).ReadsEdges()) return "it sweeps edges, and would run once more";
    if (loop_.count && ConstantOf(expressions_, *loop_.count).value_or(2) < 2) return "the loop makes at most one trip";
    const size_t from_end = body.size() - closing;
    const StateSet visible = Visible(opening);
    RaiseSweep(program_, body, opening, 0, visible.variables);
    for (const PropertyId property : Written({&body[0], 1}).properties) {
      if (!visible.properties.contains(property)) continue;
      if (Refusal refusal = Privatise(property)) return refusal;
    }
    const Statement first = WithCounter(body[0], expressions_.Constant(UIntType(32), 0));
    const std::array<NodeId, 3> operands{ReadVariable(program_, loop_.counter), expressions_.Constant(UIntType(32), 1)};
    const Statement next = WithCounter(body[0], expressions_.Apply(Op::kAdd, UIntType(32), operands, loop_.where));
    body.erase(body.begin());
    body.push_back(next);
    if (Refusal refusal = Join(program_, body, body.size() - 1 - from_end, body.size() - 1, loops_)) return refusal;
    block_.insert(block_.begin() + static_cast<ptrdiff_t>(position_), first);
    return std::nullopt;
  }

 private:
  // The state through which an extra run of the opening sweep could be seen.
  StateSet Visible(size_t opening) {
    Program outside = program_;
    ForEachBlock(outside, [&](Block& block, const std::vector<Loop*>& loops) {
      if (loops.empty() || loops.back()->counter != loop_.counter) return;
      // An outer loop enters this one again, and the opening sweep then reads what it left.
      block.resize(loops.size() > 1 ? opening + 1 : 0);
    });
    const Reads reads = ReadsOf(expressions_, outside.body);
    StateSet visible{.variables = reads.variables};
    for (PropertyId id = 0; id < program_.properties.size(); ++id) {
      if (program_.properties[id].is_output || reads.HasProperty(id)) visible.properties.insert(id);
    }
    for (const Loop* loop : Loops(program_)) visible.properties.insert(loop->stable.begin(), loop->stable.end());
    for (VariableId id = 0; id < program_.variables.size(); ++id) {
      if (IsReported(program_.variables[id])) visible.variables.insert(id);
    }
    return visible;
  }

  // The opening sweep sets a new property instead, which the sweep after it reads and copies to the real one.
  Refusal Privatise(PropertyId id) {
    const Property property = program_.properties[id];
    const std::optional<size_t> position = NextSweep(loop_.body, 1);
    if (!position) return fmt::format("no sweep follows it, and {} is read after the loop", property.name);
    auto& second = std::get<Sweep>(loop_.body[*position].action);
    const bool updates_again = UpdatedValues(second).contains(id);
    if (updates_again && IsWatched(id, loops_))
      return fmt::format("a loop has to see each change to {}", property.name);
    const PropertyId early = AddProperty(program_, property.name + "_next", property.type, property.where);
    Update& update = *std::ranges::find(std::get<Sweep>(loop_.body[0].action).updates, id, &Update::property);
    update.property = early;
    for (const Op side : {Op::kOwnProperty, Op::kNeighborProperty}) {
      const Values copy{{id, expressions_.Leaf(side, property.type, early)}};
      ForEachRoot(second, [&](NodeId& root, Level) { root = Substitute(expressions_, root, side, copy); });
    }
    if (!updates_again)
      second.updates.push_back({id, expressions_.Leaf(Op::kOwnProperty, property.type, early), update.where});
    return std::nullopt;
  }

  Statement WithCounter(Statement statement, NodeId value) {
    ForEachRoot({&statement, 1}, [&](NodeId& root, Level) {
      root = Substitute(expressions_, root, Op::kVariable, {{loop_.counter, value}});
    });
    return statement;
  }

  Program& program_;
  Expressions& expressions_;
  Block& block_;
  size_t position_;
  Loop& loop_;
  std::vector<Loop*> loops_;
};

// The last statement that is no assignment, if it is a sweep.
std::optional<size_t> ClosingSweep(const Block& body) {
  size_t end = body.size();
  while (end > 0 && std::holds_alternative<Assign>(body[end - 1].action)) --end;
  return end > 0 ? NextSweep(body, end - 1) : std::nullopt;
}

void RotateOnce(const Pass& pass, Block& block, size_t position, const std::vector<Loop*>& loops) {
  const auto* loop = std::get_if<Loop>(&block[position].action);
  if (loop == nullptr) return;
  const std::optional<size_t> opening = NextSweep(loop->body, 0);
  const std::optional<size_t> closing = ClosingSweep(loop->body);
  if (!opening || !closing || opening == closing) return;
  const SourceLine where = loop->where;
  const Sweep first = std::get<Sweep>(loop->body[*opening].action);
  const Sweep last = std::get<Sweep>(loop->body[*closing].action);
  Program& program = pass.program;
  const size_t properties = program.properties.size();
  const size_t variables = program.variables.size();
  Block rotated = block;
  Refusal refusal = Rotation(program, rotated, position, loops).Run(*opening, *closing);
  if (!refusal && !pass.ReplaceIfFits(block, std::move(rotated), IsForced(first, last))) {
    refusal = "the result would not fit the device";
    if (program.properties.size() > properties) {
      *refusal += fmt::format(", as it also stores {}, a copy of a property that is an output or read after the loop",
                              program.properties.back().name);
    }
    *refusal += " (Fuse overrides this)";
  }
  if (refusal) {
    program.properties.resize(properties);
    program.variables.resize(variables);
    pass.Note(where, fmt::format("the sweep at {} is not rotated to follow the one at {}: {}", ToString(first.where),
                                 ToString(last.where), *refusal));
    return;
  }
  pass.Note(where, fmt::format("rotated: the sweep at {} leaves the loop", ToString(first.where)));
  pass.Note(first.where,
            fmt::format("peeled before its loop; its later runs join the sweep at {}", ToString(last.where)));
}

}  // namespace

void Rotate(const Pass& pass) {
  ForEachBlock(pass.program, [&](Block& block, const std::vector<Loop*>& loops) {
    // A rotated loop moves one place on, so it is tried again.
    for (size_t position = 0; position < block.size(); ++position) RotateOnce(pass, block, position, loops);
  });
}

}  // namespace edgemill::ir::passes
