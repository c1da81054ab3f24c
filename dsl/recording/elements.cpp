#include "dsl/recording/elements.h"

#include <utility>

#include "dsl/recording/stages.h"

namespace edgemill::dsl {

ElementLoop::ElementLoop(Recorder& recorder, size_t first, size_t count)
    : recorder_(recorder), counter_(recorder.AddVariable("element", UInt<32>::kType)) {
  const ir::NodeId trips = recorder.Constant(UInt<32>::kType, count);
  recorder.AddStep(
      BeginLoop{{.counter = counter_, .count = trips, .where = recorder.Line(), .is_over_elements = true}});
  element_ = recorder.ReadVariable(counter_);
  if (first != 0)
    element_ = recorder.Apply(ir::Op::kAdd, UInt<32>::kType, {element_, recorder.Constant(UInt<32>::kType, first)});
}

ir::NodeId ElementLoop::IsFirst() const {
  return recorder_.Apply(ir::Op::kEqual, ir::kBool,
                         {recorder_.ReadVariable(counter_), recorder_.Constant(UInt<32>::kType, 0)});
}

ir::NodeId ElementLoop::Instantiate(ir::NodeId root) {
  return Rewrite(recorder_, root, [&](const ir::Node& leaf) -> std::optional<ir::NodeId> {
    const auto index = static_cast<uint32_t>(leaf.index);
    if (leaf.op == ir::Op::kPort)
      return static_cast<ElementLeaf>(leaf.element) == ElementLeaf::kNumber ? element_
                                                                            : Fetch(recorder_, index, element_);
    if (!ReadsProperty(leaf.op) || recorder_.draft.program.properties[index].elements == 0) return std::nullopt;
    if (!loaded_.contains(index)) {
      loaded_[index] =
          borrowed_.emplace_back(Borrow(recorder_, {.type = leaf.type}, read_by_neighbors_.contains(index)));
      loads_.push_back({ir::LoadElement{index, element_}, {}, {loaded_[index]}, recorder_.Line()});
    }
    return recorder_.Leaf(leaf.op, leaf.type, loaded_[index]);
  });
}

// They come after any fetch, so that the hardware can join the last with the sweep that follows it.
void ElementLoop::AddLoads() {
  for (ir::Errand& load : std::exchange(loads_, {})) recorder_.AddStep(std::move(load));
}

void ElementLoop::AddSweep(ir::Sweep stage) {
  Step step{.action = WithEdgeReductions(recorder_, std::move(stage))};
  ForEachRoot(step, [&](ir::NodeId root) {
    for (const ir::NodeId id : recorder_.draft.program.expressions.Cone({&root, 1})) {
      if (recorder_[id].op == ir::Op::kNeighborProperty) read_by_neighbors_.insert(recorder_[id].index);
    }
  });
  ForEachRoot(step, [&](ir::NodeId& root) { root = Instantiate(root); });
  AddLoads();
  recorder_.AddStep(std::move(step.action));
}

// Every load comes before the first store, so each update reads the old values of all.
void ElementLoop::AddStores(std::vector<ir::Update> updates) {
  ir::Sweep stage{.where = recorder_.Line()};
  for (ir::Update& update : updates) {
    if (!ReachOf(recorder_, {update.value}).reduced) continue;
    const ir::PropertyId held = borrowed_.emplace_back(Borrow(recorder_, {.type = recorder_[update.value].type}));
    stage.updates.push_back({held, std::exchange(update.value, ReadHere(recorder_, held)), update.where});
  }
  if (!stage.updates.empty()) AddSweep(stage);
  for (ir::Update& update : updates) update.value = Instantiate(update.value);
  AddLoads();
  for (const auto& [vector, value, where] : updates)
    recorder_.AddStep(ir::Errand{ir::StoreElement{element_, value}, {}, {vector}, where});
}

void ElementLoop::End() {
  recorder_.AddStep(EndTrip{counter_});
  recorder_.AddStep(EndLoop{});
  for (const ir::PropertyId property : borrowed_) recorder_.draft.temporaries.at(property).is_in_use = false;
}

ir::NodeId Fetch(Recorder& recorder, ir::MatrixId matrix, ir::NodeId position) {
  const ir::VariableId entry = recorder.AddVariable("entry", recorder.draft.program.matrices[matrix].type);
  recorder.AddStep(ir::Errand{ir::FetchEntry{matrix, position, entry}, {}, {}, recorder.Line()});
  return recorder.ReadVariable(entry);
}

// Vectors of different lengths never meet in one expression, so each length has a loop of its own.
void StoreVectors(Recorder& recorder, const std::vector<ir::Update>& updates) {
  std::map<uint32_t, std::vector<ir::Update>> by_length;
  for (const ir::Update& update : updates)
    by_length[recorder.draft.program.properties[update.property].elements].push_back(update);
  for (const auto& [length, of_length] : by_length) {
    ElementLoop loop(recorder, 0, length);
    loop.AddStores(of_length);
    loop.End();
  }
}

void CheckNoElementsLeft(const Recorder& recorder) {
  const auto is_element = [&](const ir::Node& leaf) {
    return leaf.op == ir::Op::kPort ||
           (ReadsProperty(leaf.op) && recorder.draft.program.properties[leaf.index].elements != 0);
  };
  for (Step step : recorder.draft.steps) {
    ForEachRoot(step, [&](ir::NodeId root) {
      const std::optional<ir::Node> leaf = recorder.FindLeaf({root}, is_element);
      if (!leaf) return;
      Fail(
          leaf->where,
          "this Vector is used at a computed vertex, in a loop over common neighbours, or where else only a scalar can "
          "go; Fold it to a scalar, and keep that in a property");
    });
  }
}

}  // namespace edgemill::dsl
