#include "rtlgen/pipeline/readouts.h"

#include <fmt/core.h>

#include <algorithm>

#include "ir/walk.h"
#include "rtlgen/pipeline/streams.h"
#include "support/arithmetic.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using enum Module;
using State = StateField::Role;
using Read = Readout::Role;

class ReadoutBuilder {
 public:
  ReadoutBuilder(Dataflow& design, const EngineKernels& kernels, Wiring& wiring)
      : design_(design), kernels_(kernels), wiring_(wiring) {}

  void Build() {
    for (uint32_t pipeline = 0; pipeline < design_.schedule.channels; ++pipeline) AddWorkCounters(pipeline);
    AddProgramReadouts();
    AddTimers();
    AddActivityCounters();
    int words = 0;
    for (const Readout& readout : design_.host.readouts) words += readout.words;
    design_.nodes[wiring_.Port()].settings.push_back({"RESULT_WORDS", words});
  }

 private:
  void Expose(Readout readout, const WireSource& value) {
    readout.words = CeilDivide(value.width, 32);
    wiring_.Drive(wiring_.Port(), "results", value);
    if (value.width % 32 != 0) wiring_.Drive(wiring_.Port(), "results", {.width = 32 - value.width % 32});
    design_.host.readouts.push_back(std::move(readout));
  }

  void Count(Readout readout, WireSource when, WireSource step, uint32_t registers = 0) {
    const uint32_t counter =
        wiring_.Add(kCounter, "count_" + readout.name, {{"STEP_BITS", step.width}}, {{"count", 64}});
    wiring_.Drive(counter, "clear", wiring_.Output(wiring_.Port(), "start"));
    wiring_.Drive(counter, "enable", std::move(when));
    wiring_.Drive(counter, "step", std::move(step), registers);
    Expose(std::move(readout), wiring_.Output(counter, "count"));
  }

  void AddProgramReadouts() {
    Expose({.role = Read::kMemoryErrors, .name = "memory_errors"},
           wiring_.Output(wiring_.Controller(), "memory_errors"));
    Expose({.role = Read::kUnconvergedLoop, .name = "unconverged_loop"}, wiring_.StateTap({State::kUnconvergedLoop}));
    Expose({.role = Read::kIterations, .name = "iterations"}, wiring_.StateTap({State::kIterations}));
    for (const StateField& field : kernels_.control.fields) {
      if (field.role == State::kLoopEntries) {
        Expose({Read::kLoopEntries, field.index, 0, fmt::format("loop{}_entries", field.index)},
               wiring_.StateTap(field));
      } else if (field.role == State::kLoopTrips) {
        Expose(
            {Read::kLoopTrips, field.index, field.element, fmt::format("loop{}_trips{}", field.index, field.element)},
            wiring_.StateTap(field));
      } else if (field.role == State::kVariable && field.index < design_.program.variables.size()) {
        const Variable& variable = design_.program.variables[field.index];
        if (!IsReported(variable)) continue;
        Expose({Read::kVariable, field.index, 0, "result_" + variable.name}, wiring_.StateTap(field));
      }
    }
  }

  uint32_t MainOutput(Module module) const {
    const Endpoint output{FindNode(design_, module, 0), std::string(Info(module).outputs.front().name)};
    return static_cast<uint32_t>(std::ranges::find(design_.links, output, &Link::from) - design_.links.begin());
  }

  void AddTimers() {
    const WireSource running = wiring_.Output(wiring_.Controller(), "running");
    Count({.role = Read::kLoadCycles, .name = "load_cycles"}, running, wiring_.PhaseTap(Phase::kLoad));
    Count({.role = Read::kComputeCycles, .name = "compute_cycles"}, running, wiring_.PhaseTap(Phase::kCompute));
    Count({.role = Read::kStoreCycles, .name = "store_cycles"}, running, wiring_.PhaseTap(Phase::kStore));
    Count({.role = Read::kTotalCycles, .name = "total_cycles"}, running, running);
    Count({.role = Read::kSteps, .name = "steps"}, running, wiring_.Output(wiring_.Controller(), "stepped"));
    Count({.role = Read::kUpdateSteps, .name = "update_steps"}, running,
          {WireSource::Kind::kLinkMoves, MainOutput(kVertexUpdate)});
  }

  // Pipelines share the work evenly, so the first stands for all.
  void AddActivityCounters() {
    for (uint32_t number = 1; number <= kPipelineModules; ++number) {
      const auto module = static_cast<Module>(number);
      const uint32_t link = MainOutput(module);
      const Endpoint output = design_.links[link].from;
      const std::string name(Info(module).name);
      const bool is_memory = module == kMemoryController;
      Count({Read::kBusyCycles, number, 0, name + "_busy"}, wiring_.PhaseTap(Phase::kCompute),
            is_memory ? wiring_.Output(output.node, "received") : WireSource{WireSource::Kind::kLinkMoves, link});
      if (!CanStall(design_.links[link].payload)) continue;
      Count({Read::kBlockedCycles, number, 0, name + "_blocked"}, wiring_.PhaseTap(Phase::kCompute),
            is_memory ? wiring_.Output(output.node, "held_back") : WireSource{WireSource::Kind::kLinkStalls, link});
    }
  }

  void AddWorkCounters(uint32_t pipeline) {
    const auto from = [&](Module module, const std::string& port) {
      return wiring_.Output(FindNode(design_, module, pipeline), port);
    };
    const auto count = [&](Read role, std::string_view name, WireSource step) {
      Count({role, pipeline, 0, fmt::format("channel{}_{}", pipeline, name)},
            wiring_.Output(wiring_.Controller(), "running"), std::move(step), CrossingRegisters(design_.schedule));
    };
    count(Read::kEdges, "edges", from(kEdgeTagger, "edges"));
    count(Read::kBeatsRead, "beats_read", from(kMemoryController, "received"));
    count(Read::kBeatsWritten, "beats_written", from(kResultWriter, "sent"));
  }

  Dataflow& design_;
  const EngineKernels& kernels_;
  Wiring& wiring_;
};

}  // namespace

void AddReadouts(Dataflow& design, const EngineKernels& kernels, Wiring& wiring) {
  ReadoutBuilder(design, kernels, wiring).Build();
}

}  // namespace edgemill::rtlgen
