#include "dsl/recording/stages.h"

#include <fmt/core.h>

#include <algorithm>

namespace edgemill::dsl {

Reach ReachOf(const Recorder& recorder, const Nodes& roots) {
  using enum ir::Op;
  Reach reach;
  for (const ir::NodeId id : recorder.draft.program.expressions.Cone(roots)) {
    const ir::Node& node = recorder[id];
    const bool is_of_edge = node.op == kWeight || node.op == kEdgeProperty;
    reach.vertex |= node.op == kOwnId || node.op == kOwnProperty || node.op == kReduced;
    reach.reduced |= node.op == kReduced;
    reach.neighbor |= node.op == kNeighborId || node.op == kNeighborProperty;
    reach.edge |= is_of_edge;
    reach.common |= node.op == kCommonId || node.op == kCommonProperty || (is_of_edge && node.element != 0);
    reach.elements |=
        node.op == kPort || (ReadsProperty(node.op) && recorder.draft.program.properties[node.index].elements != 0);
    if (node.op == kReduced)
      reach.elements |= ReachOf(recorder, recorder.sweep.edge_reductions[node.index].terms).elements;
  }
  return reach;
}

ir::NodeId Rewrite(Recorder& recorder, ir::NodeId root, const ReplaceLeaf& replace) {
  std::map<ir::NodeId, ir::NodeId> copies;
  for (const ir::NodeId id : recorder.draft.program.expressions.Cone({&root, 1})) {
    const ir::Node node = recorder[id];
    std::array<ir::NodeId, 3> operands = node.operands;
    for (int i = 0; i < Arity(node.op); ++i) operands[i] = copies.at(operands[i]);
    if (Arity(node.op) == 0 && !IsScalarLeaf(node.op)) {
      const std::optional<ir::NodeId> replacement = replace(node);
      copies[id] = replacement ? *replacement : recorder.Copy(node, operands);
    } else {
      copies[id] = operands == node.operands ? id : recorder.Copy(node, operands);
    }
  }
  return copies.at(root);
}

ir::PropertyId Borrow(Recorder& recorder, ir::Property like, bool is_for_neighbors) {
  std::vector<ir::Property>& properties = recorder.draft.program.properties;
  const auto shape = [](const ir::Property& property) {
    return std::tuple(property.type, property.edges, property.elements);
  };
  for (auto& [id, temporary] : recorder.draft.temporaries) {
    if (temporary.is_in_use || temporary.is_for_neighbors != is_for_neighbors || shape(properties[id]) != shape(like))
      continue;
    temporary.is_in_use = true;
    return id;
  }
  const auto id = static_cast<ir::PropertyId>(properties.size());
  // No name of a user's has this character.
  like.name = fmt::format("temporary#{}", recorder.draft.temporaries.size());
  like.initial = recorder.Constant(like.type, 0);
  like.where = recorder.Line();
  like.is_temporary = true;
  properties.push_back(std::move(like));
  recorder.draft.temporaries[id] = {is_for_neighbors, true};
  return id;
}

ir::NodeId ReadHere(Recorder& recorder, ir::PropertyId property) {
  const ir::Property& held = recorder.draft.program.properties[property];
  return recorder.Leaf(held.edges ? ir::Op::kEdgeProperty : ir::Op::kOwnProperty, held.type, property);
}

void RequireNoEarlierTotal(const Recorder& recorder, const Nodes& of_edge) {
  if (!ReachOf(recorder, of_edge).reduced) return;
  recorder.Fail(
      "this edge loop depends on the result of an earlier one, but the edge loops of a vertex run as one "
      "sweep; split the vertex loop in two, and pass the first result on in a property");
}

ir::Sweep WithEdgeReductions(Recorder& recorder, ir::Sweep stage) {
  stage.direction = recorder.sweep.direction;
  std::map<uint64_t, size_t> positions;
  const auto renumber = [&](ir::NodeId& root) {
    root = Rewrite(recorder, root, [&](const ir::Node& leaf) -> std::optional<ir::NodeId> {
      if (leaf.op != ir::Op::kReduced) return std::nullopt;
      const auto [position, is_new] = positions.try_emplace(leaf.index, positions.size());
      if (is_new) stage.edge_reductions.push_back(recorder.sweep.edge_reductions[leaf.index]);
      return recorder.Leaf(leaf.op, leaf.type, position->second, leaf.element);
    });
  };
  stage.edge_reductions.clear();
  for (ir::Update& update : stage.updates) renumber(update.value);
  for (ir::GlobalReduction& reduction : stage.global_reductions) std::ranges::for_each(reduction.terms, renumber);
  return stage;
}

Nodes WithoutEdgeReductions(Recorder& recorder, Nodes values) {
  ir::Sweep stage{.where = recorder.Line()};
  for (ir::NodeId& value : values) {
    if (!ReachOf(recorder, {value}).reduced) continue;
    stage.updates.push_back({Borrow(recorder, {.type = recorder[value].type}), value, stage.where});
    value = ReadHere(recorder, stage.updates.back().property);
  }
  if (!stage.updates.empty()) recorder.AddStep(WithEdgeReductions(recorder, stage));
  return values;
}

}  // namespace edgemill::dsl
