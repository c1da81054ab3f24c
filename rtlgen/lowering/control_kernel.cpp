#include "rtlgen/lowering/control_kernel.h"

#include <algorithm>

#include "ir/walk.h"
#include "rtlgen/frontier/logic.h"
#include "rtlgen/lowering/task_launch.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using enum StateField::Role;
using HostRole = Argument::Role;

constexpr uint32_t kRecordedEntriesOfNestedLoop = 16;

// Walks the program, with a new step after each task and at each end of a loop.
class ControlBuilder {
 public:
  ControlBuilder(const EngineProgram& plan, const Accumulators& accumulators, const std::vector<Argument>& arguments,
                 const Schedule& schedule, target::Beat beat)
      : plan_(plan),
        accumulators_(accumulators),
        schedule_(schedule),
        steps_(plan, accumulators, arguments, schedule.channels, beat) {}

  ControlKernel Build() && {
    const uint32_t first_save = steps_.NewStep();
    const std::span<const Statement> body = plan_.program.body;
    while (next_task_ + (plan_.load_statements > 0 ? 1 : 0) < plan_.load_tasks) Launch();
    Emit(body.first(plan_.load_statements), first_save, false);
    steps_.SetPhase(Phase::kCompute);
    Emit(body.subspan(plan_.load_statements), first_save, false);
    steps_.GoTo(steps_.StepNumber(first_save), first_save);
    steps_.SetPhase(Phase::kStore);
    while (next_task_ < plan_.tasks.size()) Launch();
    steps_.Write({kHalt}, steps_.Flag(true));
    steps_.Write({kLaunch}, steps_.Flag(false));
    return std::move(steps_).Finish();
  }

 private:
  void Launch() { LaunchTask(steps_, plan_, accumulators_, schedule_, next_task_++); }

  // The reference interpreter replays these, since it rounds sums differently.
  void RecordTrips(const Loop& loop, bool nested) {
    if (std::ranges::count(plan_.float_decided, loop.counter) == 0) return;
    const StateField entries{kLoopEntries, loop.counter};
    for (uint32_t entry = 0; entry < (nested ? kRecordedEntriesOfNestedLoop : 1); ++entry) {
      const StateField trips{kLoopTrips, loop.counter, entry};
      const NodeId is_current = steps_.Test(Op::kEqual, steps_.Read(entries), steps_.Constant(entries, entry + 1));
      steps_.Write(trips, steps_.Select(is_current, steps_.Read({kVariable, loop.counter}), steps_.Read(trips)));
    }
  }

  // They count as made.
  void SkipIdleTrips(VariableId loop) {
    const auto [any_busy, horizon] = plan_.frontier->idling.at(loop);
    const Logic logic(steps_.Nodes());
    const NodeId count = steps_.Read({kLoopCount, loop}), made = steps_.Read({kVariable, loop}),
                 all = steps_.Read({kIterations});
    const NodeId is_idle =
        logic.And(logic.Not(steps_.Read({kVariable, any_busy})), logic.Less(count, steps_.Scalar(horizon)));
    const Type wide = steps_.Nodes()[all].type;
    const NodeId rest = logic.Apply(Op::kCast, wide, {logic.Apply(Op::kSubtract, kWord, {count, made})});
    steps_.Write({kIterations}, logic.Select(is_idle, logic.Apply(Op::kAdd, wide, {all, rest}), all));
    steps_.Write({kVariable, loop}, logic.Select(is_idle, count, made));
  }

  void Emit(const Loop& loop, uint32_t give_up, bool nested) {
    const StateField counter{kVariable, loop.counter};
    const StateField count{kLoopCount, loop.counter};
    const uint32_t body = steps_.NewStep();
    const uint32_t exit = steps_.NewStep();
    if (loop.count) steps_.Write(count, steps_.Scalar(*loop.count));
    steps_.Write(counter, steps_.Constant(counter, 0));
    if (std::ranges::count(plan_.float_decided, loop.counter) != 0) steps_.Increment({kLoopEntries, loop.counter});
    const auto counted_out = [&] { return steps_.Test(Op::kEqual, steps_.Read(counter), steps_.Read(count)); };
    steps_.GoTo(loop.count ? steps_.Select(counted_out(), steps_.StepNumber(exit), steps_.StepNumber(body))
                           : steps_.StepNumber(body),
                body);

    Emit(loop.body, give_up, true);
    steps_.Increment(counter);
    if (IsInnermost(loop)) steps_.Increment({kIterations});
    if (plan_.frontier && plan_.frontier->idling.contains(loop.counter)) SkipIdleTrips(loop.counter);
    RecordTrips(loop, nested);
    NodeId ends = loop.until ? steps_.Scalar(*loop.until) : steps_.Flag(false);

    NodeId otherwise = steps_.StepNumber(body);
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
    steps_.GoTo(steps_.Select(ends, steps_.StepNumber(exit), otherwise), exit);
  }

  void Emit(std::span<const Statement> block, uint32_t give_up, bool is_in_loop) {
    for (const Statement& statement : block) {
      if (const auto* assign = std::get_if<Assign>(&statement.action)) {
        steps_.Write({kVariable, assign->variable}, steps_.Scalar(assign->value));
      } else if (const auto* loop = std::get_if<Loop>(&statement.action)) {
        Emit(*loop, give_up, is_in_loop);
      } else {
        for (uint32_t left = plan_.statement_tasks.at(next_statement_++); left > 0; --left) Launch();
      }
    }
  }

  const EngineProgram& plan_;
  const Accumulators& accumulators_;
  const Schedule& schedule_;
  ControlSteps steps_;
  uint32_t next_task_ = 0;
  size_t next_statement_ = 0;
};

}  // namespace

ControlKernel BuildControlKernel(const EngineProgram& plan, const Accumulators& accumulators,
                                 const std::vector<Argument>& arguments, const Schedule& schedule, target::Beat beat) {
  return ControlBuilder(plan, accumulators, arguments, schedule, beat).Build();
}

}  // namespace edgemill::rtlgen
