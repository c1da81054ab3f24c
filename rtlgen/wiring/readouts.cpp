#include <fmt/core.h>

#include "ir/walk.h"
#include "rtlgen/wiring/assembly.h"

namespace edgemill::rtlgen {
using namespace ir;
namespace {

using State = StateField::Role;
using Read = Readout::Role;

class ReadoutBuilder {
 public:
  ReadoutBuilder(const Assembly& assembly, const std::vector<Watched>& channels)
      : assembly_(assembly), channels_(channels), design_(assembly.site.design), controller_(assembly.controller) {}

  ControlPort Build() {
    for (uint32_t channel = 0; channel < channels_.size(); ++channel) AddWorkCounters(channel);
    AddProgramReadouts();
    AddTimers();
    AddActivityCounters();
    const ControlPort port = assembly_.site.Add<ControlPort>("", words_);
    for (const Output& result : results_) assembly_.Drive(port.results, result);
    for (const Input& clear : clears_) assembly_.Drive(clear, port.start);
    for (const Input& reset : {port.reset, controller_.reset}) assembly_.Drive(reset, {Output::Kind::kHostReset});
    assembly_.Drive(port.done, controller_.finished);
    assembly_.Drive(controller_.run, port.start);
    assembly_.Drive(controller_.arguments, port.arguments);
    if (design_.schedule.HasPortClock())
      assembly_.Drive(assembly_.site.Add<HostBridge>().reset, {Output::Kind::kHostReset});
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
    const auto counter = assembly_.site.Add<Counter>("count_" + readout.name, step.width);
    clears_.push_back(counter.clear);
    assembly_.Drive(counter.enable, when);
    assembly_.Drive(counter.step, step, registers);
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
    time(Read::kUpdateSteps, "update_steps", {Output::Kind::kLinkMoves, channels_[0].updates});
  }

  // Pipelines share the work evenly, so the first stands for all. A module is watched at its first stream output.
  void AddActivityCounters() {
    const MemoryController& memory = channels_[0].memory;
    for (int number = 1; number <= std::ssize(NumberedModules(design_.schedule.engine)); ++number) {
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

  void AddWorkCounters(uint32_t channel) {
    const auto count = [&](Read role, std::string_view name, const Output& step) {
      Count({role, channel, 0, fmt::format("channel{}_{}", channel, name)}, controller_.running, step,
            ChannelRegisters(design_.schedule));
    };
    const Watched& watched = channels_[channel];
    count(Read::kEdges, "edges", watched.edges);
    if (watched.list_edges) count(Read::kEdges, "list_edges", *watched.list_edges);
    count(Read::kBeatsRead, "beats_read", watched.memory.received);
    for (uint32_t master = 1; const Output& beats : watched.other_masters_beats)
      count(Read::kBeatsRead, fmt::format("master{}_beats_read", master++), beats);
    if (watched.line_beats) count(Read::kBeatsRead, "line_beats_read", *watched.line_beats);
    count(Read::kBeatsWritten, "beats_written", watched.beats_written);
    if (watched.tally_steps) count(Read::kTallySteps, "tally_steps", *watched.tally_steps);
  }

  const Assembly& assembly_;
  const std::vector<Watched>& channels_;
  Dataflow& design_;
  const Controller& controller_;
  std::vector<Output> results_;
  std::vector<Input> clears_;
  int words_ = 0;
};

}  // namespace

ControlPort AddControlPort(const Assembly& assembly, const std::vector<Watched>& channels) {
  return ReadoutBuilder(assembly, channels).Build();
}

}  // namespace edgemill::rtlgen
