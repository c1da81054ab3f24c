#include "reference/interpreter.h"

#include <fmt/core.h>

#include <ranges>

#include "ir/walk.h"
#include "reference/audit.h"
#include "reference/errand_runner.h"
#include "reference/failure.h"
#include "reference/slack.h"
#include "reference/sweep_runner.h"
#include "reference/weights.h"

namespace edgemill::reference {
using namespace ir;
namespace {

// Whether a loop ends, in this run and in runs that differ from it within the tolerance.
struct Verdict {
  bool ends = false;
  bool may_end = false;
  bool must_end = false;

  void operator|=(const Verdict& other) {
    *this = {ends || other.ends, may_end || other.may_end, must_end || other.must_end};
  }
};

auto Everywhere(const Stored& stored) { return std::views::iota(size_t{0}, stored.bits.size()); }

// A bound that is fed back can grow with every trip until it would excuse anything, as it does where each trip scales
// by a total. So a float that came of no cancellation keeps at most the tolerance of its own magnitude.
void LimitInProportion(Stored& stored, Type type, const auto& positions, const Precision& precision) {
  if (stored.cancels || stored.slack.empty()) return;
  for (const size_t i : positions) {
    const double magnitude = std::max(precision.least_normal, std::abs(NumberValue(type, stored.bits[i])));
    stored.slack[i] = std::min(stored.slack[i], precision.share * magnitude);
  }
}

// Any other carries into the next trip at most the tolerance of the largest value that its property or variable has
// held.
void LimitFeedbackAt(Stored& stored, Type type, const auto& positions, const Precision& precision) {
  LimitInProportion(stored, type, positions, precision);
  // Magnitudes order as their bits do.
  const Bits infinity = Largest(type), magnitude_bits = ~SignBit(type);
  Bits peak = Bits{1} << FractionBits(type);
  for (const size_t i : positions) {
    const Bits magnitude = stored.bits[i] & magnitude_bits;
    peak = std::max(peak, magnitude < infinity ? magnitude : 0);
  }
  stored.peak = std::max(stored.peak, NumberValue(type, peak));
  if (stored.slack.empty()) return;
  const double limit = precision.share * stored.peak;
  for (const size_t i : positions) stored.slack[i] = std::min(stored.slack[i], limit);
}

// Neither limit ever tightens, so a value that has not changed since it was limited is still within both.
void LimitFeedback(Stored& stored, Type type, Tolerance tolerance) {
  const Precision precision(type, tolerance);
  if (const auto changed = stored.changes.Since(stored.limited)) {
    const std::vector<uint32_t> vertices(changed->begin(), changed->end());
    LimitFeedbackAt(stored, type, vertices, precision);
    for (const uint32_t vertex : vertices) stored.NoteChange(vertex);
  } else {
    LimitFeedbackAt(stored, type, Everywhere(stored), precision);
    stored.changes.AddAll();
  }
  stored.limited = stored.changes.Now();
}

class Interpreter {
 public:
  Interpreter(const Program& program, const graphs::Graph& graph, const Inputs& inputs, const InterpretOptions& options)
      : program_(program), options_(options), state_(program, graph, inputs, options.tolerance, options.grouping) {
    for (const VariableId counter : FloatDecidedLoops(program)) reference_.results.float_decided_trips[counter] = {};
  }

  Reference Run() {
    RunBlock(program_.body);
    Results& results = reference_.results;
    if (!Stopped()) AuditOutputs(state_);
    if (!Iterates(program_)) results.iterations = 1;
    results.edges_processed = state_.edges_processed;
    reference_.vertices_evaluated = state_.vertices_evaluated;
    for (PropertyId id = 0; id < program_.properties.size(); ++id) {
      if (!program_.properties[id].is_output) continue;
      Stored& property = Final(state_.properties[id], program_.properties[id].type);
      results.properties[id] = std::move(property.bits);
      if (!property.slack.empty()) reference_.property_slack[id] = std::move(property.slack);
    }
    for (VariableId id = 0; id < program_.variables.size(); ++id) {
      if (!IsReported(program_.variables[id])) continue;
      const Stored& variable = Final(state_.variables[id], program_.variables[id].type);
      results.variables[id] = variable.bits[0];
      reference_.variable_slack[id] = variable.slack.empty() ? 0 : variable.slack[0];
    }
    reference_.tolerance = options_.tolerance;
    return std::move(reference_);
  }

 private:
  // One entry into a loop.
  struct Entry {
    const Loop& loop;
    Column count{1};
    std::optional<uint32_t> replayed;
    bool is_past_replay = false;
    bool is_last_replayed = false;
    uint32_t trips = 0;
    uint64_t sweeps_before_trip = 0;
  };

  bool Stopped() const { return reference_.results.unconverged_loop.has_value(); }

  const Column& Scalar(NodeId root, const SourceLine& where) {
    const auto [scalar, is_new] = scalars_.try_emplace(root, state_.context, 1);
    if (is_new) scalar->second.Add(root, where);
    scalar->second.Prepare(1, state_.Scalars());
    return scalar->second[root];
  }

  // A value that decides how often a loop runs.
  const Column& Kept(NodeId root, const SourceLine& where) {
    const Column& value = Scalar(root, where);
    state_.context.overflows.Keep(value, 1);
    return value;
  }

  // A variable holds a wrapped value with its blame, since a later term or a Select may yet make it harmless.
  void RunAssign(const Assign& assign) {
    const Variable& variable = program_.variables[assign.variable];
    const bool fails = variable.fails && !(variable.unless_set && state_.inputs.given.contains(*variable.unless_set));
    const Column& value =
        fails || IsReported(variable) ? Kept(assign.value, assign.where) : Scalar(assign.value, assign.where);
    // A replay does not judge what rounding decided in the run that it follows, such as whether a loop converged.
    const bool is_decided = !options_.replay || value.slack[0] == 0;
    if (fails && value.bits[0] != 0 && is_decided) throw Failure(variable.where, variable.warning);
    state_.variables[assign.variable].Store(0, 1, value);
  }

  Stored& Final(Stored& stored, Type type) const {
    if (IsFloat(type)) LimitInProportion(stored, type, Everywhere(stored), Precision(type, options_.tolerance));
    return stored;
  }

  void RunBlock(const Block& block) {
    for (const Statement& statement : block) {
      if (Stopped()) return;
      if (const auto* assign = std::get_if<Assign>(&statement.action)) {
        RunAssign(*assign);
      } else if (const auto* sweep = std::get_if<Sweep>(&statement.action)) {
        if (options_.on_sweep) options_.on_sweep(*sweep, state_, false);
        sweeps_.try_emplace(sweep, state_, *sweep).first->second.Run(options_.full_sweeps);
        if (options_.on_sweep) options_.on_sweep(*sweep, state_, true);
      } else if (const auto* errand = std::get_if<Errand>(&statement.action)) {
        RunErrand(state_, *errand);
      } else {
        RunLoop(std::get<Loop>(statement.action));
      }
    }
  }

  void RunLoop(const Loop& loop) {
    Entry entry = Enter(loop);
    while (!Ends(entry)) {
      if (!loop.count && entry.trips == state_.inputs.max_iterations) {
        reference_.results.unconverged_loop = loop.counter;
        break;
      }
      for (const auto& [stored, type] : FloatsWritten(loop)) LimitFeedback(*stored, type, options_.tolerance);
      entry.sweeps_before_trip = state_.sweeps_run;
      RunBlock(loop.body);
      if (Stopped()) return;
      state_.variables[loop.counter].bits[0] = ++entry.trips;
      if (IsInnermost(loop)) ++reference_.results.iterations;
    }
    TripCounts& trips = reference_.results.float_decided_trips;
    if (trips.contains(loop.counter)) trips[loop.counter].push_back(entry.trips);
  }

  Entry Enter(const Loop& loop) {
    Entry entry{.loop = loop};
    if (loop.count) entry.count = Kept(*loop.count, loop.where);
    state_.variables[loop.counter].bits[0] = 0;
    const TripCounts& trips = reference_.results.float_decided_trips;
    if (!options_.replay || !trips.contains(loop.counter) || !options_.replay->contains(loop.counter)) return entry;
    const std::vector<uint32_t>& recorded = options_.replay->at(loop.counter);
    const size_t earlier = trips.at(loop.counter).size();
    if (earlier < recorded.size()) entry.replayed = recorded[earlier];
    entry.is_last_replayed = earlier + 1 == recorded.size();
    entry.is_past_replay = earlier >= recorded.size();
    return entry;
  }

  Verdict Judge(const Entry& entry) {
    const Loop& loop = entry.loop;
    Verdict verdict;
    if (loop.count) {
      const double left = static_cast<double>(entry.count.bits[0]) - entry.trips;
      verdict |= {left <= 0, left <= entry.count.slack[0], left <= -entry.count.slack[0]};
    }
    if (entry.trips == 0) return verdict;
    if (loop.until) {
      const Column& until = Kept(*loop.until, loop.where);
      const bool holds = until.bits[0] != 0;
      verdict |= {holds, holds || until.slack[0] > 0, holds && until.slack[0] == 0};
    }
    const auto none_changed = [&](uint64_t LastChange::*change) {
      return std::ranges::none_of(
          loop.stable, [&](PropertyId id) { return state_.watched.at(id).*change > entry.sweeps_before_trip; });
    };
    if (!loop.stable.empty()) {
      verdict |=
          {none_changed(&LastChange::here), none_changed(&LastChange::surely), none_changed(&LastChange::possibly)};
    }
    return verdict;
  }

  bool Ends(Entry& entry) {
    const Verdict verdict = Judge(entry);
    const bool is_close = verdict.may_end != verdict.must_end;
    reference_.has_close_ending |= is_close;
    if (entry.is_past_replay && is_close) ++reference_.undecided_trips;
    if (!entry.replayed) return verdict.ends;
    const bool at_limit = !entry.loop.count && entry.trips == state_.inputs.max_iterations;
    const bool gave_up = at_limit && entry.is_last_replayed && options_.replay_unconverged == entry.loop.counter;
    const bool ended = entry.trips == *entry.replayed && !gave_up;
    if (at_limit && entry.trips == *entry.replayed && !verdict.may_end) return false;
    if (ended ? verdict.may_end : !verdict.must_end) return ended;
    reference_.contradictions.push_back(
        fmt::format("the loop at {} {} after {} trips, where the reference {} by more than the tolerance",
                    ToString(entry.loop.where), ended ? "stopped" : "went on", entry.trips,
                    ended ? "misses its condition" : "meets its condition"));
    entry.replayed.reset();
    return verdict.ends;
  }

  // The float state that the loop writes and that can have slack.
  const std::vector<std::pair<Stored*, Type>>& FloatsWritten(const Loop& loop) {
    const auto [floats, is_new] = floats_written_.try_emplace(&loop);
    if (!is_new || loop.is_over_elements) return floats->second;
    const StateSet written = Written(loop.body);
    const StateSet inexact = FindOrderDependent(program_);
    for (const PropertyId id : written.properties) {
      if (inexact.properties.contains(id) && IsFloat(program_.properties[id].type)) {
        floats->second.emplace_back(&state_.properties[id], program_.properties[id].type);
      }
    }
    for (const VariableId id : written.variables) {
      if (inexact.variables.contains(id) && IsFloat(program_.variables[id].type)) {
        floats->second.emplace_back(&state_.variables[id], program_.variables[id].type);
      }
    }
    return floats->second;
  }

  const Program& program_;
  const InterpretOptions& options_;
  State state_;
  Reference reference_;
  std::map<NodeId, Evaluator> scalars_;
  std::map<const Sweep*, SweepRunner> sweeps_;
  std::map<const Loop*, std::vector<std::pair<Stored*, Type>>> floats_written_;
};

}  // namespace

Reference Interpret(const Program& program, const graphs::Graph& graph, const Inputs& inputs,
                    const InterpretOptions& options) {
  CheckWeights(program, graph);
  try {
    return reference::Interpreter(program, graph, inputs, options).Run();
  } catch (const reference::Failure& failure) {
    return {.failure = failure.what()};
  }
}

}  // namespace edgemill::reference
