#include "rtlgen/lowering/control_kernel.h"

#include <algorithm>

#include "ir/walk.h"
#include "rtlgen/lowering/task_settings.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using enum StateField::Role;
using Form = ReductionSlots::Form;
using HostRole = Argument::Role;

constexpr uint32_t kRecordedEntriesOfNestedLoop = 16;

bool IsSweep(const Statement& statement) { return std::holds_alternative<Sweep>(statement.action); }

// Walks the program, with a new step after each task and at each end of a loop.
class ControlBuilder {
 public:
  ControlBuilder(const EngineProgram& plan, const Accumulators& accumulators, const std::vector<Argument>& arguments,
                 const Schedule& schedule)
      : plan_(plan),
        accumulators_(accumulators),
        schedule_(schedule),
        float_decided_(FloatDecidedLoops(plan.program)),
        steps_(plan, accumulators, arguments, schedule.channels) {}

  ControlKernel Build() && {
    const uint32_t first_save = steps_.NewStep();
    while (next_task_ < plan_.load_tasks) Launch();
    steps_.SetPhase(Phase::kCompute);
    Emit(plan_.program.body, first_save, nullptr);
    steps_.GoTo(steps_.StepNumber(first_save), first_save);
    steps_.SetPhase(Phase::kStore);
    while (next_task_ < plan_.tasks.size()) Launch();
    steps_.Write({kHalt}, steps_.Flag(true));
    steps_.Write({kLaunch}, steps_.Flag(false));
    return std::move(steps_).Finish();
  }

 private:
  std::vector<NodeId> TotalsOf(uint32_t first_pipeline, uint32_t pipelines) {
    if (pipelines > 1) {
      const std::vector<NodeId> low = TotalsOf(first_pipeline, pipelines / 2);
      return accumulators_.totals.Combine(Form::kWide, steps_.Nodes(), low,
                                          TotalsOf(first_pipeline + pipelines / 2, pipelines / 2));
    }
    const size_t fields = accumulators_.totals.Fields(Form::kWide).size();
    const std::vector<NodeId> all = steps_.Totals();
    return {all.data() + first_pipeline * fields, all.data() + (first_pipeline + 1) * fields};
  }

  void Launch(const Loop* loop = nullptr) {
    const uint32_t index = next_task_++;
    const Task& task = plan_.tasks[index];
    ConfigureTask(steps_, plan_, schedule_, index, loop);
    if (task.savings.pushes) steps_.Write({kHasPushed}, steps_.Flag(false));
    const uint32_t after = steps_.NewStep();
    steps_.GoTo(steps_.StepNumber(after), after, true);

    // A partitioned graph's values go through memory, where they are never updated in place.
    const NodeId other_half = steps_.Test(Op::kNot, steps_.Read({kHalf}));
    const NodeId stays = steps_.Test(Op::kAnd, IsInPlace(steps_, task), steps_.Test(Op::kNot, steps_.IsPartitioned()));
    if (task.writes_cache)
      steps_.Write({kHalf},
                   task.savings.in_place ? steps_.Select(stays, steps_.Read({kHalf}), other_half) : other_half);
    const std::vector<NodeId> totals = TotalsOf(0, schedule_.channels);
    auto first_field = accumulators_.total_fields[index].begin();
    for (const GlobalReduction& reduction : task.sweep.global_reductions) {
      uint32_t field = *first_field++;
      for (const VariableId target : reduction.targets) {
        steps_.Write({kVariable, target},
                     accumulators_.totals.Convert(Form::kNarrow, steps_.Nodes(), field, totals[field]));
        ++field;
      }
    }
  }

  // The reference interpreter replays these, since it rounds sums differently.
  void RecordTrips(const Loop& loop, bool nested) {
    if (std::ranges::count(float_decided_, loop.counter) == 0) return;
    const StateField entries{kLoopEntries, loop.counter};
    for (uint32_t entry = 0; entry < (nested ? kRecordedEntriesOfNestedLoop : 1); ++entry) {
      const StateField trips{kLoopTrips, loop.counter, entry};
      const NodeId is_current = steps_.Test(Op::kEqual, steps_.Read(entries), steps_.Constant(entries, entry + 1));
      steps_.Write(trips, steps_.Select(is_current, steps_.Read({kVariable, loop.counter}), steps_.Read(trips)));
    }
  }

  void Emit(const Loop& loop, uint32_t give_up, bool nested) {
    const StateField counter{kVariable, loop.counter};
    const StateField count{kLoopCount, loop.counter};
    const uint32_t body = steps_.NewStep();
    const uint32_t exit = steps_.NewStep();
    if (loop.count) steps_.Write(count, steps_.Scalar(*loop.count));
    steps_.Write(counter, steps_.Constant(counter, 0));
    if (std::ranges::count(float_decided_, loop.counter) != 0) steps_.Increment({kLoopEntries, loop.counter});
    const bool pushes =
        IsInnermost(loop) && std::ranges::any_of(loop.body, IsSweep) && plan_.tasks[next_task_].savings.pushes;
    if (pushes) steps_.Write({kGoneInPlace}, StartsInPlace(steps_));
    const auto counted_out = [&] { return steps_.Test(Op::kEqual, steps_.Read(counter), steps_.Read(count)); };
    steps_.GoTo(loop.count ? steps_.Select(counted_out(), steps_.StepNumber(exit), steps_.StepNumber(body))
                           : steps_.StepNumber(body),
                body);

    Emit(loop.body, give_up, &loop);
    steps_.Increment(counter);
    if (IsInnermost(loop)) steps_.Increment({kIterations});
    RecordTrips(loop, nested);
    NodeId ends = loop.until ? steps_.Scalar(*loop.until) : steps_.Flag(false);

    const uint32_t push = pushes ? steps_.NewStep() : exit;
    NodeId otherwise = steps_.StepNumber(body);
    if (pushes) {
      const NodeId is_small = IsFrontierSmall(steps_, plan_, schedule_, plan_.tasks[next_task_ - 1]);
      otherwise = steps_.Select(is_small, steps_.StepNumber(push), otherwise);
      steps_.Write({kGoneInPlace}, steps_.Test(Op::kOr, steps_.Read({kGoneInPlace}), steps_.Test(Op::kNot, is_small)));
    }
    if (loop.count) {
      ends = steps_.Test(Op::kOr, ends, counted_out());
    } else {
      const NodeId at_limit =
          steps_.Test(Op::kLessEqual, steps_.Given({HostRole::kMaxIterations}), steps_.Read(counter));
      const NodeId fails = steps_.Test(Op::kAnd, at_limit, steps_.Test(Op::kNot, ends));
      steps_.Write({kUnconvergedLoop}, steps_.Select(fails, steps_.Nodes().Constant(kWord, loop.counter + 1),
                                                     steps_.Read({kUnconvergedLoop})));
      otherwise = steps_.Select(at_limit, steps_.StepNumber(give_up), otherwise);
    }
    steps_.GoTo(steps_.Select(ends, steps_.StepNumber(exit), otherwise), push);
    if (!pushes) return;
    ConfigureTask(steps_, plan_, schedule_, next_task_++, &loop);
    steps_.Write({kHasPushed}, steps_.Flag(true));
    steps_.GoTo(steps_.StepNumber(body), exit, true);
  }

  void Emit(const Block& block, uint32_t give_up, const Loop* outer) {
    for (const Statement& statement : block) {
      if (const auto* assign = std::get_if<Assign>(&statement.action)) {
        steps_.Write({kVariable, assign->variable}, steps_.Scalar(assign->value));
      } else if (const auto* loop = std::get_if<Loop>(&statement.action)) {
        Emit(*loop, give_up, outer != nullptr);
      } else {
        Launch(outer);
      }
    }
  }

  const EngineProgram& plan_;
  const Accumulators& accumulators_;
  const Schedule& schedule_;
  const std::vector<VariableId> float_decided_;
  ControlSteps steps_;
  uint32_t next_task_ = 0;
};

}  // namespace

ControlKernel BuildControlKernel(const EngineProgram& plan, const Accumulators& accumulators,
                                 const std::vector<Argument>& arguments, const Schedule& schedule) {
  return ControlBuilder(plan, accumulators, arguments, schedule).Build();
}

}  // namespace edgemill::rtlgen
