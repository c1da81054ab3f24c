#include <fmt/core.h>

#include <algorithm>

#include "ir/passes/cost.h"
#include "ir/passes/describe.h"
#include "ir/passes/passes.h"
#include "ir/walk.h"

namespace edgemill::ir::passes {
namespace {

enum class NoHoist : uint8_t { kReadsErrand, kSavesLittle, kNeedsSweep, kWouldNotFit };

const char* Why(NoHoist refusal) {
  constexpr std::array kReasons{
      "it reads what is not computed by a sweep", "storing it would cost about as much as it saves, or more",
      "it reads a variable, and would need a sweep of its own each time", "the result would not fit the device"};
  return kReasons.at(static_cast<size_t>(refusal));
}

// Positions from the program's body down to a statement.
using Path = std::vector<size_t>;

Block& BlockHolding(Program& program, const Path& path) {
  Block* block = &program.body;
  for (size_t depth = 0; depth + 1 < path.size(); ++depth) block = &std::get<Loop>((*block)[path[depth]].action).body;
  return *block;
}

std::span<Statement> StatementsAt(Program& program, const Path& path) {
  return path.empty() ? std::span(program.body) : std::span(BlockHolding(program, path)).subspan(path.back(), 1);
}

void FindSweeps(const Block& block, Path& path, std::vector<Path>& found) {
  for (size_t position = 0; position < block.size(); ++position) {
    path.push_back(position);
    if (std::holds_alternative<Sweep>(block[position].action)) found.push_back(path);
    if (const auto* loop = std::get_if<Loop>(&block[position].action)) FindSweeps(loop->body, path, found);
    path.pop_back();
  }
}

// The expression as read at the swept vertex, or at the neighbour.
NodeId AtEnd(Expressions& expressions, NodeId root, Op id, Op property) {
  return Rewrite(expressions, root, [&](const Node& node, NodeId) -> std::optional<NodeId> {
    if (node.op == Op::kOwnId || node.op == Op::kNeighborId) return expressions.Leaf(id, node.type);
    if (node.op != Op::kOwnProperty && node.op != Op::kNeighborProperty) return std::nullopt;
    return expressions.Leaf(property, node.type, node.index);
  });
}

// The most of the program, around the sweep, in which none of the variables changes. Empty is all of it.
Path RegionAround(Program& program, const Path& sweep, const std::set<VariableId>& variables) {
  if (variables.empty()) return {};
  Path region;
  for (const size_t position : sweep) {
    region.push_back(position);
    if (!Common(variables, Written(StatementsAt(program, region)).variables)) break;
  }
  return region;
}

// Adds a property that equals the expression throughout the region, and has the region's edges read it. Every sweep
// there that changes one of the expression's inputs updates the property too.
void Store(Program& program, NodeId expression, const Path& region, const SourceLine& where) {
  Expressions& expressions = program.expressions;
  const Type type = expressions[expression].type;
  const NodeId own = AtEnd(expressions, expression, Op::kOwnId, Op::kOwnProperty);
  const NodeId neighbor = AtEnd(expressions, expression, Op::kNeighborId, Op::kNeighborProperty);
  const std::set<PropertyId> inputs = ReadsOf(expressions, own).own;
  const std::string name = (inputs.empty() ? "vertex" : program.properties[*inputs.begin()].name) + "_hoisted";
  const PropertyId stored = AddProperty(program, name, type, where, region.empty() ? std::optional(own) : std::nullopt);
  const Rule read_stored = [&](const Node&, NodeId old) -> std::optional<NodeId> {
    if (old != own && old != neighbor) return std::nullopt;
    return expressions.Leaf(old == own ? Op::kOwnProperty : Op::kNeighborProperty, type, stored);
  };
  ForEachSweep(StatementsAt(program, region), [&](Sweep& sweep) {
    ForEachRoot(sweep, [&](NodeId& root, Level level) {
      if (level == Level::kOfEdge) root = Rewrite(expressions, root, read_stored);
    });
    const NodeId fresh = Substitute(expressions, own, Op::kOwnProperty, UpdatedValues(sweep));
    if (fresh != own) sweep.updates.push_back({stored, fresh, where});
  });
  if (region.empty()) return;
  Block& block = BlockHolding(program, region);
  block.insert(block.begin() + static_cast<ptrdiff_t>(region.back()),
               {Sweep{.updates = {{stored, own, where}}, .where = where}});
}

std::optional<NoHoist> TryHoist(const Pass& pass, const Path& path, NodeId id, const Reads& reads,
                                const SourceLine& where) {
  Program& program = pass.program;
  for (const Errand* errand : Errands(program)) {
    if (std::ranges::any_of(errand->targets, [&](PropertyId target) { return reads.HasProperty(target); }))
      return NoHoist::kReadsErrand;
  }
  const Path region = RegionAround(program, path, reads.variables);
  Program trial = program;
  Store(trial, id, region, where);
  if (LaneArea(program) - LaneArea(trial) < kHoistThreshold) return NoHoist::kSavesLittle;
  // A sweep of its own costs cycles, which only a design that does not fit is worth.
  if (region == path && pass.Fits(program)) return NoHoist::kNeedsSweep;
  if (!pass.Fits(trial) && pass.Fits(program)) return NoHoist::kWouldNotFit;
  program = std::move(trial);
  return std::nullopt;
}

// The operations under the terms that read one end of the edge, and nothing else but scalars. Users come first.
std::vector<NodeId> OneSidedOperations(const Expressions& expressions, const std::vector<NodeId>& terms) {
  std::map<NodeId, Reads> sides;
  std::vector<NodeId> found;
  for (const NodeId id : expressions.Cone(terms)) {
    Reads& reads = sides[id];
    if (Arity(expressions[id].op) == 0) reads.Add(expressions, id);
    for (const NodeId operand : expressions[id].Operands()) {
      reads.edge |= sides.at(operand).edge;
      reads.own_side |= sides.at(operand).own_side;
      reads.neighbor_side |= sides.at(operand).neighbor_side;
    }
    if (Arity(expressions[id].op) > 0 && !reads.edge && reads.own_side != reads.neighbor_side) found.push_back(id);
  }
  std::ranges::reverse(found);
  return found;
}

bool HoistFrom(const Pass& pass, const Path& path) {
  Program& program = pass.program;
  const Sweep sweep = std::get<Sweep>(StatementsAt(program, path)[0].action);
  std::vector<NodeId> terms;
  for (const EdgeReduction& reduction : sweep.edge_reductions) {
    terms.insert(terms.end(), reduction.terms.begin(), reduction.terms.end());
  }
  for (const Update& update : sweep.edge_updates) terms.push_back(update.value);
  std::vector<NodeId> candidates = OneSidedOperations(program.expressions, terms);
  // Each trial weighs the whole program.
  constexpr size_t kMostTrials = 64;
  candidates.resize(std::min(candidates.size(), kMostTrials));
  std::set<NodeId> explained;
  std::set<NodeId> no_room;  // What would not fit, and its parts that are as wide.
  for (const NodeId id : candidates) {
    if (!no_room.contains(id)) {
      if (Area(program.expressions, id) == 0) continue;
      const Reads reads = ReadsOf(program.expressions, id);
      const std::string subject =
          fmt::format("{} to the {}", Describe(program, id), reads.neighbor_side ? "neighbour" : "vertex");
      const std::optional<NoHoist> refusal = TryHoist(pass, path, id, reads, sweep.where);
      if (!refusal) {
        pass.Note(sweep.where, fmt::format("hoisted {}, as the property {}", subject, program.properties.back().name));
        return true;
      }
      if (!explained.contains(id)) pass.Note(sweep.where, fmt::format("did not hoist {}: {}", subject, Why(*refusal)));
      if (refusal == NoHoist::kWouldNotFit) no_room.insert(id);
    }
    const Node& node = program.expressions[id];
    for (const NodeId operand : node.Operands()) {
      explained.insert(operand);
      if (no_room.contains(id) && program.expressions[operand].type.bits >= node.type.bits) no_room.insert(operand);
    }
  }
  return false;
}

// Each hoist takes operations out of the edges, so this ends.
bool HoistOne(const Pass& pass) {
  std::vector<Path> sweeps;
  Path top;
  FindSweeps(pass.program.body, top, sweeps);
  return std::ranges::any_of(sweeps, [&](const Path& path) { return HoistFrom(pass, path); });
}

}  // namespace

void HoistToVertices(const Pass& pass) {
  while (HoistOne(pass)) {
  }
}

}  // namespace edgemill::ir::passes
