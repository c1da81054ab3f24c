#include "rtlgen/lowering/task_launch.h"

#include "rtlgen/frontier/logic.h"
#include "rtlgen/lowering/packing.h"
#include "rtlgen/lowering/task_settings.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using enum StateField::Role;
using Form = ReductionSlots::Form;
using HostRole = Argument::Role;
using Kind = TrackedSweep::Kind;

class Launcher : Logic {
 public:
  Launcher(ControlSteps& steps, const EngineProgram& plan, const Accumulators& accumulators, const Schedule& schedule,
           uint32_t index)
      : Logic(steps.Nodes()),
        steps_(steps),
        plan_(plan),
        accumulators_(accumulators),
        schedule_(schedule),
        index_(index) {}

  void Record() {
    if (!task_.tracked || task_.Is(Kind::kPrimes) || task_.Is(Kind::kFull)) {
      Start(Pass::kFull, after_, after_);
      return TakeResults();
    }
    const bool is_optional = task_.Is(Kind::kRelists) || task_.Marks();
    const uint32_t next = is_optional ? steps_.NewStep() : after_;
    if (task_.Is(Kind::kRelists) && plan_.tasks[index_ + 1].Marks()) ConsiderMarking(*plan_.tasks[index_ + 1].tracked);
    if (is_optional) {
      const NodeId is_left_out = task_.Marks() ? Variable(task_.tracked->marking->is_off) : Not(GoesThin());
      steps_.Branch(is_left_out, [&] { steps_.GoTo(steps_.StepNumber(next), next); });
    }
    if (!task_.Is(Kind::kRelists)) steps_.Branch(Not(GoesThin()), [&] { Start(Pass::kFull, after_, after_); });
    if (task_.FollowsList()) {
      FollowEachWindow();
    } else {
      steps_.Write({kWindow}, Given(task_.Is(Kind::kClears) ? HostRole::kFirstWindow : HostRole::kSlotSteps));
      Start(Pass::kThin, after_, after_);
    }
    TakeResults();
    if (is_optional) steps_.GoTo(steps_.StepNumber(next), next);
  }

 private:
  NodeId Given(HostRole role, uint32_t index = 0) const { return steps_.Given({role, index}); }
  NodeId Variable(VariableId id) const { return steps_.Read({kVariable, id}); }

  void Start(Pass pass, uint32_t then, uint32_t continue_in) const {
    ConfigureTask(steps_, plan_, schedule_, index_, pass);
    steps_.GoTo(steps_.StepNumber(then), continue_in, true);
  }

  // Marking must take well under the time that gathering for every listener would, and gathering must be possible.
  void ConsiderMarking(const TrackedSweep& marks) const {
    const FrontierState& frontier = *plan_.frontier;
    const NodeId is_off = Variable(marks.marking->is_off), of_marking = Variable(marks.marking->cost),
                 cost = Variable(frontier.cost);
    const NodeId can_gather = Less(Like(cost, 0), Given(HostRole::kThinLimit, plan_.tasks[index_ + 2].tracked->list));
    const NodeId pays = And(Less(of_marking, Given(HostRole::kThinLimit, marks.list)),
                            Less(of_marking, Apply(Op::kShiftRight, kWord, {cost, Like(cost, 3)})));
    const NodeId begins = And(is_off, And(can_gather, pays));
    steps_.Write({kVariable, marks.marking->is_off}, And(is_off, Not(begins)));
    steps_.Write({kVariable, frontier.notes}, And(Variable(frontier.notes), Not(begins)));
    steps_.Write({kVariable, frontier.cost}, Select(begins, of_marking, cost));
  }

  NodeId GoesThin() const {
    const FrontierState& frontier = *plan_.frontier;
    if (task_.Is(Kind::kVertices) || task_.Is(Kind::kClears))
      return Less(nodes.Constant(kWord, 0), Given(HostRole::kWindowSteps));
    const NodeId cost = Variable(frontier.cost), is_noted = Variable(frontier.notes);
    NodeId limit = Given(HostRole::kThinLimit, task_.tracked->list);
    // A full sweep that stops early is harder to beat.
    if (const auto last_tile = plan_.tasks[task_.Is(Kind::kRelists) ? index_ + 1 : index_].tracked->last_tile) {
      const NodeId tile = Variable(*last_tile);
      limit = Select(Same(tile, Like(tile, kAllTiles)), limit, Apply(Op::kShiftRight, kWord, {limit, Like(limit, 1)}));
    }
    if (task_.FollowsList()) return And(And(is_noted, Not(Overflowed())), Less(cost, limit));
    // A full sweep that does not note its list does not read the lists' lengths either, so its cost counts vertices.
    const NodeId fits = Less(cost, Like(cost, kListRows * schedule_.vertex_lanes * schedule_.channels * 7 / 8));
    return And(And(Not(is_noted), Or(Variable(frontier.thin), fits)), Less(cost, limit));
  }

  // The accumulators hold one window of destinations at a time.
  void FollowEachWindow() const {
    const uint32_t update = steps_.NewStep();
    steps_.Write({kWindow}, Given(HostRole::kFirstWindow));
    Start(Pass::kFollow, update, update);
    Start(Pass::kThin, after_, after_);
    const NodeId next = Apply(Op::kAdd, kWord, {steps_.Read({kWindow}), Given(HostRole::kWindowSteps)});
    steps_.Branch(And(Variable(plan_.frontier->thin), Less(next, Given(HostRole::kSlotSteps))), [&] {
      steps_.Write({kWindow}, next);
      Start(Pass::kFollow, update, update);
    });
  }

  std::span<const NodeId> ReportOf(uint32_t pipeline) const {
    const size_t size = reports_.size() / schedule_.channels;
    return std::span(reports_).subspan(pipeline * size, size);
  }

  NodeId Overflowed() const {
    NodeId any = Truth(false);
    for (uint32_t pipeline = 0; pipeline < schedule_.channels; ++pipeline) any = Or(any, ReportOf(pipeline).back());
    return any;
  }

  NodeList TotalsOf(uint32_t first_pipeline, uint32_t pipelines) const {
    if (pipelines > 1) {
      const NodeList low = TotalsOf(first_pipeline, pipelines / 2);
      return accumulators_.totals.Combine(Form::kWide, nodes, low,
                                          TotalsOf(first_pipeline + pipelines / 2, pipelines - pipelines / 2));
    }
    const std::span totals = ReportOf(first_pipeline).first(accumulators_.totals.Fields(Form::kWide).size());
    return {totals.begin(), totals.end()};
  }

  void TakeResults() const {
    const NodeId half = steps_.Read({kHalf});
    if (task_.writes_cache)
      steps_.Write({kHalf},
                   task_.tracked || task_.in_place ? Select(steps_.Read({kInPlace}), half, Not(half)) : Not(half));
    if (task_.order && task_.order->fetched) {
      const VariableId variable = *task_.order->fetched;
      steps_.Write({kVariable, variable},
                   BitsAt(nodes, {&reports_.back(), 1}, 0, plan_.program.variables[variable].type));
    }
    const NodeList totals = TotalsOf(0, schedule_.channels);
    auto first_field = accumulators_.total_fields[index_].begin();
    for (const GlobalReduction& reduction : task_.sweep.global_reductions) {
      for (uint32_t field = *first_field++; const VariableId target : reduction.targets) {
        steps_.Write({kVariable, target}, accumulators_.totals.Convert(Form::kNarrow, nodes, field, totals[field]));
        ++field;
      }
    }
  }

  ControlSteps& steps_;
  const EngineProgram& plan_;
  const Accumulators& accumulators_;
  const Schedule& schedule_;
  const uint32_t index_;
  const Task& task_ = plan_.tasks[index_];
  const NodeList reports_ = steps_.Totals();
  const uint32_t after_ = steps_.NewStep();
};

}  // namespace

void LaunchTask(ControlSteps& steps, const EngineProgram& plan, const Accumulators& accumulators,
                const Schedule& schedule, uint32_t index) {
  Launcher(steps, plan, accumulators, schedule, index).Record();
}

}  // namespace edgemill::rtlgen
