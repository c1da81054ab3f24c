#include "sim/cycles/model.h"

#include <fmt/core.h>

#include "edgemill/support/error.h"
#include "sim/cycles/controller.h"
#include "sim/cycles/engine.h"
#include "support/progress.h"

namespace edgemill::sim::cycles {
namespace {

// Far longer than any latency of memory.
constexpr Cycle kCheckEvery = 1 << 18;
// Of an engine's lines and steps.
constexpr size_t kMostWaiting = 1 << 14;

// Engines share the work evenly, so the first stands for all, as in the design's counters.
host::Activity ActivityOf(ir::Stage stage, const Counts& counts) {
  using enum ir::Stage;
  switch (stage) {
    case kMemoryController: return {counts.first_controller_beats, counts.held_back};
    case kLineSequencer: return {counts.lines, counts.lines_blocked};
    case kSourceStore:
    case kButterfly:
    case kLineProcess: return {counts.lines + counts.lookups};
    case kLineQueue:
    case kLineDecoder: return {counts.lines};
    case kSourceLoader: return {counts.source_writes};
    default: return {counts.steps};
  }
}

// em_controller, with the clock and the counters.
class Model {
 public:
  Model(const ir::Dataflow& design, const target::Board& board, host::Image& image, uint64_t seed,
        const LaunchListener& on_launch)
      : on_launch_(on_launch), setting_{design, board, {design, image}, {design.schedule, seed}} {
    for (uint32_t number = 0; number < inboxes_.size(); ++number)
      engines_.emplace_back(setting_, number, sources_, timing_, inboxes_);
  }

  void Run() {
    const uint32_t reset_cycles = setting_.facts.control.reset_cycles;
    Advance(reset_cycles + 1);
    while (controller_.Field({ir::StateField::Role::kHalt}) == 0) {
      Enter(controller_.NextStep().phase);
      Advance(controller_.NextStep().wait + 1);
      controller_.Step(Totals());
      if (controller_.Field({ir::StateField::Role::kLaunch}) != 0) Sweep();
    }
    for (Engine& engine : engines_) engine.Stop();
    while (!std::ranges::all_of(engines_, &Engine::ReadsAreAnswered)) Advance(1);
    Advance(reset_cycles + 1);
  }

  host::Outcome Readouts() const {
    host::Outcome outcome;
    const std::vector<ir::Readout>& readouts = setting_.design.host.readouts;
    for (size_t i = 0; i < readouts.size(); ++i) {
      // The design has several counters for some of the model's.
      const bool is_later = i > 0 && readouts[i].role >= ir::Readout::Role::kEdges &&
                            readouts[i].role == readouts[i - 1].role && readouts[i].index == readouts[i - 1].index;
      outcome.readouts.push_back(is_later ? 0 : ValueOf(readouts[i]));
    }
    return outcome;
  }

  const host::CyclesByCause& Causes() const { return causes_; }

 private:
  // Loading comes first and storing last, so the activity of computing is a difference.
  void Enter(ir::Phase phase) {
    for (; phase_ < phase; phase_ = static_cast<ir::Phase>(static_cast<int>(phase_) + 1))
      (phase_ == ir::Phase::kLoad ? before_compute_ : after_compute_) = engines_.front().Done();
  }

  std::vector<ir::Bits> Totals() const {
    std::vector<ir::Bits> all;
    for (const Engine& engine : engines_) {
      std::ranges::copy(engine.Values().vertex_lanes.Totals(), std::back_inserter(all));
      if (engine.Values().vertex_lanes.Totals().empty()) all.push_back(0);
      if (setting_.has_frontier) all.push_back(engine.Values().vertex_lanes.ListOverflowed() ? 1 : 0);
    }
    return all;
  }

  void TellOfLaunch() {
    using Field = ir::StateField::Role;
    if (phase_ == ir::Phase::kCompute) after_compute_ = engines_.front().Done();
    sim::Launch launch{now_, static_cast<uint32_t>(controller_.Field({Field::kTask})), Readouts().readouts};
    launch.variables.resize(setting_.design.program.variables.size());
    for (const ir::StateField& field : setting_.design.run.state) {
      if (field.role == Field::kVariable && field.index < launch.variables.size())
        launch.variables[field.index] = controller_.Field(field);
    }
    on_launch_(launch);
  }

  void Sweep() {
    TellOfLaunch();
    setting_.launch = controller_.Launched();
    for (Engine& engine : engines_) engine.Start(now_);
    while (std::ranges::any_of(engines_, [&](const Engine& engine) { return now_ <= engine.ReportsAt(); })) {
      Advance(1, now_ > engines_.front().ReportsAt());
      if (engines_.front().Values().Waiting() >= kMostWaiting) CatchUp();
    }
    CatchUp();
    for (Engine& engine : engines_) engine.Values().Finish();
  }

  void CatchUp() {
    for (Engine& engine : engines_) engine.Values().CatchUp();
  }

  void Advance(Cycle cycles, bool awaits_others = false) {
    for (; cycles > 0; --cycles) {
      const host::Cause cause = engines_.front().Tick(now_);
      for (auto engine = engines_.begin() + 1; engine != engines_.end(); ++engine) engine->Tick(now_);
      ++phase_cycles_[static_cast<size_t>(phase_)];
      if (phase_ == ir::Phase::kCompute)
        ++causes_[static_cast<size_t>(awaits_others ? host::Cause::kOtherEngines : cause)];
      if ((++now_ - start_) % kCheckEvery == 0) Check();
    }
  }

  void Check() {
    const ir::Bits iterations = controller_.Field({ir::StateField::Role::kIterations});
    progress_.SetDetail(fmt::format("{} cycles, {} iterations", now_ - start_, iterations));
    uint64_t work = iterations;
    for (const Engine& engine : engines_)
      work += engine.Done().steps + engine.Done().lines + engine.Done().beats_read + engine.Done().beats_written;
    if (std::exchange(work_, work) == work)
      throw InternalError(fmt::format("the cycle model hangs at cycle {}", now_ - start_));
  }

  uint64_t ValueOf(const ir::Readout& readout) const {
    using enum ir::Readout::Role;
    using Field = ir::StateField::Role;
    const auto counts = [&] { return engines_[readout.index].Done(); };
    const auto in_compute = [&](uint64_t host::Activity::*cycles) {
      const auto stage = static_cast<ir::Stage>(readout.index);
      return ActivityOf(stage, after_compute_).*cycles - ActivityOf(stage, before_compute_).*cycles;
    };
    switch (readout.role) {
      case kUnconvergedLoop: return controller_.Field({Field::kUnconvergedLoop});
      case kIterations: return controller_.Field({Field::kIterations});
      case kVariable: return controller_.Field({Field::kVariable, readout.index});
      case kLoopEntries: return controller_.Field({Field::kLoopEntries, readout.index});
      case kLoopTrips: return controller_.Field({Field::kLoopTrips, readout.index, readout.element});
      case kLoadCycles: return phase_cycles_[static_cast<size_t>(ir::Phase::kLoad)];
      case kComputeCycles: return phase_cycles_[static_cast<size_t>(ir::Phase::kCompute)];
      case kStoreCycles: return phase_cycles_[static_cast<size_t>(ir::Phase::kStore)];
      case kTotalCycles: return now_ - start_;
      case kEdges: return engines_[readout.index].Values().edge_lanes.edges;
      case kBeatsRead: return counts().beats_read;
      case kBeatsWritten: return counts().beats_written;
      case kBusyCycles: return in_compute(&host::Activity::busy);
      case kBlockedCycles: return in_compute(&host::Activity::blocked);
      // Only the driver's watch for a hang reads the last three.
      case kMemoryErrors:
      case kSteps:
      case kTallySteps:
      case kUpdateSteps: break;
    }
    return 0;
  }

  const LaunchListener& on_launch_;
  Progress progress_{"Modelling the design"};
  Setting setting_;
  Controller controller_{setting_};
  Sources sources_{setting_};
  target::MemoryTiming timing_{target::MemorySystem::Of(setting_.board),
                               setting_.board.Reaches(setting_.design.schedule.AllMasters())};
  std::vector<Inbox> inboxes_{setting_.geometry.engines, Inbox(setting_.geometry.engines)};
  std::deque<Engine> engines_;

  const Cycle start_ = setting_.clocks.StartOfRun(setting_.design.host);
  Cycle now_ = start_;
  ir::Phase phase_ = ir::Phase::kLoad;
  std::array<uint64_t, 3> phase_cycles_{};
  host::CyclesByCause causes_{};
  Counts before_compute_, after_compute_;
  uint64_t work_ = 0;
};

}  // namespace

host::Execution RunModel(const ir::Dataflow& design, const target::Board& board, host::Image& image, uint64_t seed,
                         const LaunchListener& on_launch) {
  auto model = std::make_unique<Model>(design, board, image, seed, on_launch);
  model->Run();
  const host::Outcome outcome = model->Readouts();
  const host::CyclesByCause causes = model->Causes();
  // Its values take more memory than the results do.
  model.reset();
  host::Execution execution = host::ReadOut(outcome, design, image);
  execution.causes = causes;
  return execution;
}

}  // namespace edgemill::sim::cycles
