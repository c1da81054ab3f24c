#include <fmt/core.h>

#include "ir/walk.h"
#include "rtlgen/pipeline/engine.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using State = StateField::Role;
using Read = Readout::Role;

class ReadoutBuilder {
 public:
  explicit ReadoutBuilder(const Engine& engine)
      : engine_(engine), design_(engine.site.design), controller_(engine.controller) {}

  ControlPort Build() {
    for (const Pipeline& pipeline : engine_.pipelines) AddWorkCounters(pipeline);
    AddProgramReadouts();
    AddTimers();
    AddActivityCounters();
    const ControlPort port = engine_.site.Add<ControlPort>("", words_);
    for (const Output& result : results_) engine_.Drive(port.results, result);
    for (const Input& clear : clears_) engine_.Drive(clear, port.start);
    for (const Input& reset : {port.reset, controller_.reset}) engine_.Drive(reset, {Output::Kind::kHostReset});
    engine_.Drive(port.done, controller_.finished);
    engine_.Drive(controller_.run, port.start);
    engine_.Drive(controller_.arguments, port.arguments);
    return port;
  }

 private:
  void Expose(Readout readout, const Output& value) {
    words_ += readout.words = CeilDivide(value.width, 32);
    results_.push_back(value);
    if (value.width % 32 != 0) results_.push_back({.width = 32 - value.width % 32});
    design_.host.readouts.push_back(std::move(readout));
  }

  void Count(Readout readout, const Output& when, const Output& step, uint32_t registers = 0) {
    const auto counter = engine_.site.Add<Counter>("count_" + readout.name, step.width);
    clears_.push_back(counter.clear);
    engine_.Drive(counter.enable, when);
    engine_.Drive(counter.step, step, registers);
    Expose(std::move(readout), counter.count);
  }

  void AddProgramReadouts() {
    Expose({.role = Read::kMemoryErrors, .name = "memory_errors"}, controller_.memory_errors);
    Expose({.role = Read::kUnconvergedLoop, .name = "unconverged_loop"}, controller_.State({State::kUnconvergedLoop}));
    Expose({.role = Read::kIterations, .name = "iterations"}, controller_.State({State::kIterations}));
    for (const StateField& field : controller_.control.fields) {
      const auto expose = [&](Read role, std::string name) {
        Expose({role, field.index, field.element, std::move(name)}, controller_.State(field));
      };
      if (field.role == State::kLoopEntries) expose(Read::kLoopEntries, fmt::format("loop{}_entries", field.index));
      if (field.role == State::kLoopTrips)
        expose(Read::kLoopTrips, fmt::format("loop{}_trips{}", field.index, field.element));
      if (field.role != State::kVariable || field.index >= design_.program.variables.size()) continue;
      const Variable& variable = design_.program.variables[field.index];
      if (IsReported(variable)) expose(Read::kVariable, "result_" + variable.name);
    }
  }

  void AddTimers() {
    const auto time = [&](Read role, const char* name, const Output& step) {
      Count({.role = role, .name = name}, controller_.running, step);
    };
    time(Read::kLoadCycles, "load_cycles", controller_.During(Phase::kLoad));
    time(Read::kComputeCycles, "compute_cycles", controller_.During(Phase::kCompute));
    time(Read::kStoreCycles, "store_cycles", controller_.During(Phase::kStore));
    time(Read::kTotalCycles, "total_cycles", controller_.running);
    time(Read::kSteps, "steps", controller_.stepped);
    time(Read::kUpdateSteps, "update_steps", {Output::Kind::kLinkMoves, engine_.pipelines[0].vertex_update.state});
  }

  // Pipelines share the work evenly, so the first stands for all. A module is watched at its first stream output.
  void AddActivityCounters() {
    const MemoryController& memory = engine_.pipelines[0].memory_controller;
    for (int number = 1; number <= kPipelineModules; ++number) {
      const auto index = static_cast<uint32_t>(std::ranges::find(design_.nodes, number, &DataflowNode::number) -
                                               design_.nodes.begin());
      const DataflowNode node = design_.nodes[index];
      const auto port = std::ranges::find(node.ports, ir::Port::Kind::kStreamOutput, &ir::Port::kind);
      const Endpoint output{index, static_cast<uint32_t>(port - node.ports.begin())};
      const auto count = [&](Read role, const char* suffix, const Output& of_memory, Output::Kind watch) {
        Count({role, static_cast<uint32_t>(node.number), 0, node.module + suffix}, controller_.During(Phase::kCompute),
              index == memory.node ? of_memory : Output{watch, output});
      };
      count(Read::kBusyCycles, "_busy", memory.received, Output::Kind::kLinkMoves);
      if (port->payload.stalls) count(Read::kBlockedCycles, "_blocked", memory.held_back, Output::Kind::kLinkStalls);
    }
  }

  void AddWorkCounters(const Pipeline& p) {
    const auto count = [&](Read role, std::string_view name, const Output& step) {
      Count({role, *p.site.pipeline, 0, fmt::format("channel{}_{}", *p.site.pipeline, name)}, controller_.running, step,
            CrossingRegisters(design_.schedule));
    };
    count(Read::kEdges, "edges", p.edge_tagger.edges);
    count(Read::kBeatsRead, "beats_read", p.memory_controller.received);
    count(Read::kBeatsWritten, "beats_written", p.result_writer.sent);
  }

  const Engine& engine_;
  Dataflow& design_;
  const Controller& controller_;
  std::vector<Output> results_;
  std::vector<Input> clears_;
  int words_ = 0;
};

}  // namespace

ControlPort AddControlPort(const Engine& engine) { return ReadoutBuilder(engine).Build(); }

}  // namespace edgemill::rtlgen
