#include "tools/generator/check/thin_model.h"

#include <algorithm>
#include <utility>

#include "ir/evaluate.h"
#include "ir/walk.h"
#include "reference/weights.h"

namespace edgemill::generator {
namespace {

using graphs::VertexRank;
using Fields = std::vector<Bits>;
using SweepKind = rtlgen::TrackedSweep::Kind;

class ThinModel {
 public:
  ThinModel(const rtlgen::TrackedProgram& tracked, const graphs::Graph& graph, const ir::Inputs& inputs, Dice& dice)
      : tracked_(tracked), graph_(graph), inputs_(inputs), dice_(dice) {
    for (size_t i = 0; const ir::Sweep* sweep : ir::Sweeps(program_)) savings_[sweep] = &tracked.sweeps[i++];
    for (ir::PropertyId id = 0; id < program_.properties.size(); ++id) {
      for (VertexRank v = 0; v < vertices_; ++v) properties_[id].push_back(FirstValue(id, v));
    }
  }

  ir::Results Run() && {
    Run(program_.body);
    for (ir::PropertyId id = 0; id < properties_.size(); ++id) {
      if (program_.properties[id].is_output) results_.properties[id] = properties_[id];
    }
    for (ir::VariableId id = 0; id < variables_.size(); ++id) {
      if (IsReported(program_.variables[id])) results_.variables[id] = variables_[id];
    }
    if (ir::Loops(program_).empty()) results_.iterations = 1;
    return results_;
  }

 private:
  // What the leaves of an expression read.
  struct Place {
    VertexRank own = 0, neighbor = 0;
    Bits weight = 0;
    std::span<const Fields> reduced;  // Or a reducer's two operands.
  };

  Bits LeafAt(const ir::Node& leaf, const Place& place) const {
    using enum ir::Op;
    switch (leaf.op) {
      case kParameter:
        return leaf.element < inputs_.parameters[leaf.index].size() ? inputs_.parameters[leaf.index][leaf.element] : 0;
      case kListSize: return inputs_.parameters[leaf.index].size();
      case kVariable: return variables_[leaf.index];
      case kVertexCount: return vertices_;
      case kEdgeCount: return graph_.out_edges.EdgeCount();
      case kOwnId: return place.own;
      case kNeighborId: return place.neighbor;
      case kOwnProperty: return properties_[leaf.index].at(place.own);
      case kNeighborProperty: return properties_[leaf.index][place.neighbor];
      case kWeight: return place.weight;
      case kReduced: return place.reduced[leaf.index][leaf.element];
      case kLeft: return place.reduced[0][leaf.index];
      case kRight: return place.reduced[1][leaf.index];
      default: return leaf.index;
    }
  }

  Bits Evaluate(ir::NodeId root, const Place& place) {
    const auto [cone, is_new] = cones_.try_emplace(root);
    if (is_new) cone->second = program_.expressions.Cone({&root, 1});
    for (const ir::NodeId id : cone->second) {
      const ir::Node& node = program_.expressions[id];
      const auto operand = [&](int i) { return values_[Index(node.operands[i])]; };
      values_[Index(id)] = Arity(node.op) == 0
                               ? LeafAt(node, place)
                               : EvaluateOp(program_.expressions, node, {operand(0), operand(1), operand(2)});
    }
    return values_[Index(root)];
  }

  void Reduce(const ir::Reducer& reducer, const std::vector<ir::NodeId>& terms, const Place& place, Fields& total) {
    std::array operands{total, Fields()};
    for (const ir::NodeId term : terms) operands[1].push_back(Evaluate(term, place));
    for (size_t field = 0; field < total.size(); ++field)
      total[field] = Evaluate(reducer.combine[field], {.reduced = operands});
  }

  Bits FirstValue(ir::PropertyId id, VertexRank v) {
    const ir::Property& property = program_.properties[id];
    if (property.source == ir::Property::Source::kExpression) return Evaluate(property.initial, {v});
    if (property.source == ir::Property::Source::kInDegree) return edges_[0].Degree(v);
    if (property.source == ir::Property::Source::kOutDegree) return edges_[1].Degree(v);
    if (inputs_.columns.contains(id)) return inputs_.columns.at(id)[v];
    // The busiest vertices have the last tiles to themselves, so that leaving those out is sometimes allowed.
    const uint32_t degree = edges_[2].Degree(v);
    return id != tracked_.state->tile ? 1 : degree > 12 ? ir::kAllTiles : degree / 3 + 1;
  }

  // `follows` says which edges count. Gives each vertex's reductions, and marks those that get a term.
  std::vector<std::vector<Fields>> ReduceEdges(const ir::Sweep& sweep,
                                               const std::function<bool(VertexRank, VertexRank)>& follows) {
    std::vector<Fields> nothing;
    for (const ir::EdgeReduction& reduction : sweep.edge_reductions) nothing.push_back(reduction.reducer.identity);
    std::vector reduced(vertices_, nothing);
    const graphs::Csr& edges = edges_[static_cast<size_t>(sweep.direction)];
    const Fields weights = reference::EncodeWeights(program_, graph_, edges);
    for (VertexRank v = 0; v < vertices_ && !nothing.empty(); ++v) {
      for (uint32_t edge = edges.offsets[v]; edge < edges.offsets[v + 1]; ++edge) {
        if (!follows(v, edges.neighbors[edge])) continue;
        ++results_.edges_processed;
        marked_[v] = true;
        for (size_t i = 0; const ir::EdgeReduction& reduction : sweep.edge_reductions)
          Reduce(reduction.reducer, reduction.terms, {v, edges.neighbors[edge], weights.empty() ? 0 : weights[edge]},
                 reduced[v][i++]);
      }
    }
    return reduced;
  }

  void Update(const ir::Sweep& sweep, const std::optional<rtlgen::TrackedSweep>& tracked, bool is_thin,
              const std::vector<std::vector<Fields>>& reduced) {
    std::vector<Fields> next = properties_, totals;
    for (const ir::GlobalReduction& reduction : sweep.global_reductions) totals.push_back(reduction.reducer.identity);
    const bool notes = tracked && variables_[tracked_.state->notes] != 0;
    if (notes) listed_.assign(vertices_, false);
    for (VertexRank v = 0; v < vertices_; ++v) {
      // A vertex may share its mark with others.
      if (is_thin && !marked_[v] && dice_.Percent(95)) continue;
      const Place place{.own = v, .reduced = reduced[v]};
      for (const ir::Update& update : sweep.updates) {
        next[update.property][v] = Evaluate(update.value, place);
        changes_[update.property] += next[update.property][v] != properties_[update.property][v] ? 1 : 0;
      }
      for (size_t i = 0; const ir::GlobalReduction& reduction : sweep.global_reductions)
        Reduce(reduction.reducer, reduction.terms, place, totals[i++]);
      marked_[v] = !tracked || Evaluate(tracked->awake, place) != 0;
      if (notes) listed_[v] = Evaluate(tracked->listing->listed, place) != 0;
    }
    properties_ = std::move(next);
    for (size_t i = 0; i < totals.size(); ++i) {
      for (size_t field = 0; const ir::VariableId target : sweep.global_reductions[i].targets)
        variables_[target] = totals[i][field++];
    }
  }

  void ConsiderMarking(const rtlgen::TrackedSweep& next) {
    if (next.marking && variables_[next.marking->is_off] != 0 && dice_.Percent(60))
      variables_[next.marking->is_off] = variables_[tracked_.state->notes] = 0;
  }

  void Run(const ir::Sweep& sweep) {
    const std::optional<rtlgen::TrackedSweep>& tracked = savings_.at(&sweep)->tracked;
    if (!tracked) return Update(sweep, tracked, false, ReduceEdges(sweep, [](VertexRank, VertexRank) { return true; }));
    const rtlgen::FrontierState& state = *tracked_.state;
    const SweepKind kind = tracked->kind;
    const bool marks = kind == SweepKind::kMarks;
    if (marks && variables_[tracked->marking->is_off] != 0) return;
    if (kind == SweepKind::kRelists) ConsiderMarking(*std::next(savings_.at(&sweep))->tracked);
    const bool is_short = variables_[state.cost] != UINT32_MAX && dice_.Percent(70),
               is_noted = variables_[state.notes] != 0;
    const bool follows = (marks || kind == SweepKind::kFollows) && is_short && is_noted;
    if (kind == SweepKind::kRelists && (is_noted || !is_short)) return;
    const bool only_vertices = kind == SweepKind::kVertices || kind == SweepKind::kRelists;
    variables_[state.thin] = follows || only_vertices ? 1 : 0;
    variables_[state.notes] =
        tracked->listing && (only_vertices || kind == SweepKind::kPrimes || dice_.Percent(75)) ? 1 : 0;
    const auto is_followed = [&](VertexRank v, VertexRank u) -> bool {
      if (follows) return listed_[state.lists[tracked->list].edges.gathers ? v : u];
      return !marks && (!tracked->last_tile || properties_[state.tile][v] <= variables_[*tracked->last_tile]);
    };
    Update(sweep, tracked, follows || only_vertices, ReduceEdges(sweep, is_followed));
  }

  void Run(const ir::Loop& loop) {
    const Bits count = loop.count ? Evaluate(*loop.count, {}) : inputs_.max_iterations;
    for (Bits& trips = variables_[loop.counter] = 0; trips < count;) {
      const std::vector<uint64_t> before = changes_;
      Run(loop.body);
      ++trips;
      results_.iterations += IsInnermost(loop) ? 1 : 0;
      const auto idling = tracked_.state->idling.find(loop.counter);
      if (idling != tracked_.state->idling.end() && variables_[idling->second.any_busy] == 0 &&
          count < Evaluate(idling->second.horizon, {}))
        results_.iterations += count - std::exchange(trips, count);
      const auto stood_still = [&](ir::PropertyId id) { return changes_[id] == before[id]; };
      if ((loop.until && Evaluate(*loop.until, {}) != 0) ||
          (!loop.stable.empty() && std::ranges::all_of(loop.stable, stood_still)))
        return;
    }
  }

  void Run(const ir::Block& block) {
    for (const ir::Statement& statement : block) {
      if (const auto* assign = std::get_if<ir::Assign>(&statement.action))
        variables_[assign->variable] = Evaluate(assign->value, {});
      if (const auto* sweep = std::get_if<ir::Sweep>(&statement.action)) Run(*sweep);
      if (const auto* loop = std::get_if<ir::Loop>(&statement.action)) Run(*loop);
    }
  }

  const rtlgen::TrackedProgram& tracked_;
  const graphs::Graph& graph_;
  const ir::Inputs& inputs_;
  Dice& dice_;
  const ir::Program& program_ = tracked_.program;
  const uint32_t vertices_ = graph_.out_edges.VertexCount();
  const std::array<graphs::Csr, 3> edges_{graphs::Transpose(graph_.out_edges), graph_.out_edges,
                                          graphs::BothDirections(graph_.out_edges)};
  std::map<const ir::Sweep*, const rtlgen::TrackedProgram::Savings*> savings_;
  std::map<ir::NodeId, std::vector<ir::NodeId>> cones_;
  Fields values_ = Fields(program_.expressions.Nodes().size()), variables_ = Fields(program_.variables.size());
  std::vector<Fields> properties_{program_.properties.size()};
  std::vector<uint64_t> changes_ = std::vector<uint64_t>(program_.properties.size());
  std::vector<bool> marked_ = std::vector(vertices_, true), listed_;
  ir::Results results_;
};

}  // namespace

ir::Results RunThinly(const rtlgen::TrackedProgram& tracked, const graphs::Graph& graph, const ir::Inputs& inputs,
                      Dice& dice) {
  return ThinModel(tracked, graph, inputs, dice).Run();
}

}  // namespace edgemill::generator
