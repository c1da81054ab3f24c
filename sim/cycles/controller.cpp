#include "sim/cycles/controller.h"

#include "rtlgen/lowering/arguments.h"

namespace edgemill::sim::cycles {

using FieldRole = ir::StateField::Role;

Controller::Controller(const Setting& setting)
    : setting_(setting),
      kernel_(setting.design, rtlgen::KernelRole::kControl, 1),
      state_(setting.design.run.state.size()) {}

const ir::ControlFacts::Step& Controller::NextStep() const { return facts_.steps.at(Field({FieldRole::kStep})); }

void Controller::Step(const std::vector<ir::Bits>& totals) {
  kernel_.Hold({state_, setting_.buffers.Registers(), totals});
  for (size_t field = 0; field < state_.size(); ++field) state_[field] = *kernel_.Output(0, field);
}

ir::Bits Controller::Field(const ir::StateField& field) const {
  const std::vector<ir::StateField>& fields = setting_.design.run.state;
  const size_t position = std::ranges::find(fields, field) - fields.begin();
  return position < state_.size() ? state_[position] : 0;
}

Launch Controller::Launched() const {
  using enum ir::StateField::Role;
  const auto number = [&](FieldRole role, uint32_t index = 0) { return static_cast<uint32_t>(Field({role, index})); };
  const auto flag = [&](FieldRole role) { return number(role) != 0; };
  const auto variable = [&](std::optional<ir::VariableId> id) { return id && number(kVariable, *id) != 0; };
  Launch launch{.is_first = flag(kIsFirst),
                .loads = flag(kLoads),
                .saves = flag(kSaves),
                .reads_edges = flag(kReadsEdges),
                .reads_weights = flag(kReadsWeights),
                .half = flag(kHalf),
                .writes_cache = flag(kWritesCache),
                .in_place = flag(kInPlace),
                .thin = variable(facts_.thin),
                .notes = variable(facts_.notes),
                .follows = flag(kFollows),
                .gathers = flag(kGathers),
                .merges = flag(kMerges),
                .resumes = flag(kResumes),
                .edge_list = number(kEdgeList),
                .tiles = number(kTiles),
                .window = number(kWindow),
                .reads_state = number(kReadsState),
                .writes_state = number(kWritesState),
                .process_held = Held(facts_.process_held),
                .update_held = Held(facts_.update_held)};
  for (uint32_t engine = 0; engine < setting_.geometry.engines; ++engine) {
    const auto range = [&](FieldRole address, FieldRole beats, uint32_t share = 0) {
      return Range{Field({address, engine, share}), number(beats, engine)};
    };
    launch.pointers.push_back(
        {Field({kColumnAddress, engine}), range(kBlocksAddress, kBlockBeats), range(kWeightAddress, kWeightBeats)});
    for (uint32_t share = 0; share < setting_.masters.of_lines; ++share)
      launch.pointers.back().lines.push_back(range(kNeighborAddress, kNeighborBeats, share));
  }
  return launch;
}

std::vector<ir::Bits> Controller::Held(const std::vector<ir::Node>& leaves) const {
  std::vector held{Field({FieldRole::kTask})};
  for (const ir::Node& leaf : leaves) {
    held.push_back(leaf.op == ir::Op::kVariable ? Field({FieldRole::kVariable, static_cast<uint32_t>(leaf.index)})
                                                : setting_.buffers.Register(rtlgen::ArgumentOf(leaf)));
  }
  return held;
}

}  // namespace edgemill::sim::cycles
