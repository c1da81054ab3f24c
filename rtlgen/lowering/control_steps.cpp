#include "rtlgen/lowering/control_steps.h"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>
#include <utility>

#include "ir/walk.h"
#include "rtlgen/lowering/arguments.h"
#include "rtlgen/lowering/multiplexer.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using enum StateField::Role;

constexpr uint32_t kStateInput = 0;
constexpr uint32_t kArgumentsInput = 1;
constexpr uint32_t kTotalsInput = 2;

}  // namespace

ControlSteps::ControlSteps(const EngineProgram& plan, const Accumulators& accumulators,
                           const std::vector<Argument>& arguments, uint32_t pipelines, target::Beat of_memory)
    : beat(of_memory),
      plan_(plan),
      arguments_(arguments),
      most_steps_(
          static_cast<uint32_t>((plan.frontier ? 3 : 1) * plan.tasks.size() + 3 * Loops(plan.program).size() + 2)) {
  control_.kernel = {"edgemill_control", {{"state", {}, true}, {"arguments", {}, true}, {"totals", {}, true}}};
  for (const Argument& argument : arguments_) {
    control_.kernel.inputs[kArgumentsInput].fields.push_back({argument.name, UIntType(32 * argument.words)});
  }
  for (uint32_t pipeline = 0; pipeline < pipelines; ++pipeline) {
    Bus totals = accumulators.totals.Fields(ReductionSlots::Form::kWide);
    if (totals.empty()) totals.push_back({"nothing", kBool});
    if (plan.frontier) totals.push_back({"list_overflowed", kBool});
    if (const int bits = accumulators.errands.constant_bits) totals.push_back({"fetched", UIntType(bits)});
    std::ranges::copy(totals, std::back_inserter(control_.kernel.inputs[kTotalsInput].fields));
  }
  for (const auto role : {kLaunch, kHalt, kStep, kIterations, kUnconvergedLoop}) Before({role});
  for (VariableId id = 0; id < plan_.program.variables.size(); ++id) {
    if (IsReported(plan_.program.variables[id])) Before({kVariable, id});
  }
}

Field ControlSteps::Describe(const StateField& field) const {
  constexpr Type kAddress = UIntType(64);
  if (field.role == kVariable) {
    const Variable& variable = plan_.program.variables[field.index];
    return {variable.name, variable.type};
  }
  const Type step = UIntType(static_cast<int>(std::bit_width(most_steps_ - 1)));
  // clang-format off
    const std::array fields = std::to_array<Field>({
        {"launch", kBool}, {"halt", kBool}, {"step", step}, {}, {"loop_count", kWord}, {"loop_entries", kWord},
        {"loop_trips", kWord}, {"iterations", UIntType(64)}, {"unconverged_loop", kWord}, {"cache_half", kBool},
        {"window", kWord},
        {"task", UIntType(TaskBits(plan_))}, {"is_first", kBool}, {"loads", kBool}, {"saves", kBool},
        {"reads_edges", kBool}, {"reads_weights", kBool}, {"reads_neighbors", kBool}, {"writes_cache", kBool},
        {"in_place", kBool}, {"follows", kBool}, {"gathers", kBool}, {"merges", kBool}, {"resumes", kBool},
        {"tiles", UIntType(kTileBits)},
        {"repeats", kBool}, {"edge_list", UIntType(3)}, {"reads_state", UIntType(2)}, {"writes_state", UIntType(2)},
        {"block_count", kWord}, {"column_address", kAddress}, {"offsets_address", kAddress},
        {"neighbor_address", kAddress}, {"neighbor_beats", kWord}, {"weight_address", kAddress},
        {"weight_beats", kWord}, {"blocks_address", kAddress}, {"block_beats", kWord},
        {"unit", UIntType(kUnits)}, {"reduces", kBool}, {"reads_records", kBool}, {"writes_records", kBool},
        {"items_address", kAddress}, {"item_beats", kWord}, {"item_count", kWord}, {"far_offsets_address", kAddress},
        {"far_neighbor_address", kAddress}, {"far_records_address", kAddress}});
  // clang-format on
  return fields.at(static_cast<size_t>(field.role));
}

uint32_t ControlSteps::SharesOfEdges() const {
  uint32_t shares = 1;
  for (const Argument& argument : arguments_) {
    if (argument.role == Argument::Role::kNeighbors) shares = std::max(shares, argument.element + 1);
  }
  return shares;
}

NodeId ControlSteps::Before(const StateField& field) {
  const size_t position = std::ranges::find(control_.fields, field) - control_.fields.begin();
  Bus& state = control_.kernel.inputs[kStateInput].fields;
  if (position == state.size()) {
    control_.fields.push_back(field);
    state.push_back(Describe(field));
  }
  return Nodes().Leaf(Op::kPort, state[position].type, kStateInput, static_cast<uint32_t>(position));
}

NodeId ControlSteps::Read(const StateField& field) {
  const auto assigned = steps_[current_].assigned.find(field);
  return assigned == steps_[current_].assigned.end() ? Before(field) : assigned->second;
}

void ControlSteps::Write(const StateField& field, NodeId value) {
  Before(field);
  steps_[current_].assigned[field] = value;
}

NodeId ControlSteps::Constant(const StateField& field, Bits bits) {
  return Nodes().Constant(Describe(field).type, bits);
}
NodeId ControlSteps::StepNumber(uint32_t step) { return Constant({kStep}, step); }
NodeId ControlSteps::Select(NodeId condition, NodeId yes, NodeId no) {
  return Nodes().Apply(Op::kSelect, Nodes()[yes].type, {condition, yes, no});
}
NodeId ControlSteps::Test(Op op, NodeId left, NodeId right) { return Nodes().Apply(op, kBool, {left, right}); }
void ControlSteps::Increment(const StateField& field) {
  Write(field, Nodes().Apply(Op::kAdd, Describe(field).type, {Read(field), Constant(field, 1)}));
}

NodeId ControlSteps::Given(const Argument& wanted) {
  const uint32_t position = FindArgument(arguments_, wanted);
  return Nodes().Leaf(Op::kPort, UIntType(32 * arguments_[position].words), kArgumentsInput, position);
}

NodeId ControlSteps::Scalar(NodeId root) {
  return Nodes().Import(plan_.program.expressions, root, [&](const Node& leaf) {
    if (leaf.op == Op::kVariable) return Read({kVariable, static_cast<uint32_t>(leaf.index)});
    const NodeId bits = Nodes().Apply(Op::kCast, UIntType(leaf.type.bits), {Given(ArgumentOf(leaf))});
    return Nodes().Apply(Op::kReinterpret, leaf.type, {bits});
  });
}

uint32_t ControlSteps::NewStep() {
  steps_.push_back({steps_[current_].phase});
  return static_cast<uint32_t>(steps_.size() - 1);
}

void ControlSteps::GoTo(NodeId target, uint32_t continue_in, bool launches) {
  Write({kStep}, target);
  Write({kLaunch}, Nodes().Constant(kBool, launches ? 1 : 0));
  current_ = continue_in;
}

void ControlSteps::Branch(NodeId condition, const std::function<void()>& record) {
  const uint32_t step = current_;
  Assigned so_far = steps_[step].assigned;
  record();
  current_ = step;
  steps_[step].branches.push_back({condition, std::exchange(steps_[step].assigned, std::move(so_far))});
}

// The earliest branch whose condition holds is taken.
void ControlSteps::MergeBranches(Step& step) {
  for (auto& [condition, taken] : step.branches | std::views::reverse) {
    for (const StateField& field : std::vector(control_.fields)) {
      if (!taken.contains(field) && !step.assigned.contains(field)) continue;
      const NodeId of_either = (taken.contains(field) ? taken : step.assigned).at(field);
      const NodeId unset = field.role < kTask ? Before(field) : of_either;
      const NodeId yes = taken.try_emplace(field, unset).first->second;
      NodeId& value = step.assigned.try_emplace(field, unset).first->second;
      if (value != yes) value = Select(condition, yes, value);
    }
  }
}

NodeId ControlSteps::Flag(bool on) { return Nodes().Constant(kBool, on ? 1 : 0); }
NodeId ControlSteps::IsPartitioned() {
  return Test(Op::kLess, Nodes().Constant(kWord, 0), Given({Argument::Role::kPartitioned}));
}

std::vector<NodeId> ControlSteps::Totals() { return PortLeaves(control_.kernel, kTotalsInput); }

ControlKernel ControlSteps::Finish() && {
  // A lane kernel may read a variable that no step touches.
  for (const Node& node : std::vector(plan_.program.expressions.Nodes())) {
    if (node.op == Op::kVariable) Before({kVariable, static_cast<uint32_t>(node.index)});
  }
  for (Step& each : steps_) MergeBranches(each);
  std::vector<Arms> arms(control_.fields.size());
  for (size_t i = 0; i < arms.size(); ++i) {
    const StateField field = control_.fields[i];
    for (current_ = 0; current_ < steps_.size(); ++current_) {
      if (field.role < kTask || steps_[current_].assigned.contains(field)) arms[i][current_] = Read(field);
    }
  }
  const NodeId step = Before({kStep});

  KernelOutput next{"next", control_.kernel.inputs[kStateInput].fields};
  const size_t first_select = Nodes().Nodes().size();
  for (size_t i = 0; i < arms.size(); ++i) next.values.push_back(Choose(Nodes(), step, arms[i], next.fields[i].type));
  control_.kernel.outputs.push_back(std::move(next));
  NoteWhatSettles(arms, first_select);
  return std::move(control_);
}

// A step waits for its own values and for the step's number to reach the end of the multiplexer.
void ControlSteps::NoteWhatSettles(const std::vector<Arms>& arms, size_t first_select) {
  for (size_t i = first_select; i < Nodes().Nodes().size(); ++i) {
    const Node& node = Nodes().Nodes()[i];
    if (node.op == Op::kSelect) control_.selectors.push_back(node.operands[0]);
  }
  for (uint32_t index = 0; index < steps_.size(); ++index) {
    ControlStep& step = control_.steps.emplace_back(ControlStep{steps_[index].phase});
    for (const Arms& field : arms) {
      const auto value = field.find(index);
      if (value != field.end() && Arity(Nodes()[value->second].op) > 0) step.values.push_back(value->second);
    }
  }
}

}  // namespace edgemill::rtlgen
