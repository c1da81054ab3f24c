#include "rtlgen/pipeline/wiring.h"

#include <algorithm>

#include "edgemill/support/error.h"
#include "rtlgen/lowering/arguments.h"
#include "rtlgen/pipeline/streams.h"

namespace edgemill::rtlgen {
using namespace ir;

Wiring::Wiring(Dataflow& design, const EngineKernels& kernels) : design_(design), kernels_(kernels) {
  const Kernel& kernel = kernels_.control.kernel;
  const int state_bits = BusWidth(kernel.inputs[0].fields);
  const int argument_bits = BusWidth(kernel.inputs[1].fields);
  Setting waits{"WAITS"};
  Setting phases{"PHASES"};
  for (const ControlStep& step : kernels_.control.steps) {
    waits.packed.push_back({16, Bits(SettleCycles(KernelOf(design_, KernelRole::kControl), step.values))});
    phases.packed.push_back({3, Bits{1} << static_cast<int>(step.phase)});
  }
  port_ = Add(Module::kControlPort, "control_port", {{"ARGUMENT_WORDS", argument_bits / 32}},
              {{"start"}, {"arguments", argument_bits}});
  controller_ = Add(Module::kController, "controller",
                    {{"PIPELINES", design_.schedule.channels},
                     {"STEPS", std::ssize(waits.packed)},
                     {"STATE_BITS", state_bits},
                     {"ARGUMENT_BITS", argument_bits},
                     {"TOTAL_BITS", BusWidth(kernel.inputs[2].fields)},
                     waits,
                     phases},
                    {{"finished"},
                     {"state", state_bits},
                     {"engine_reset"},
                     {"start"},
                     {"resume"},
                     {"memory_errors", 2},
                     {"phase", 3},
                     {"running"},
                     {"stepped"}});
  Drive(port_, "reset", {WireSource::Kind::kHostReset});
  Drive(port_, "done", Output(controller_, "finished"));
  Drive(controller_, "reset", {WireSource::Kind::kHostReset});
  Drive(controller_, "run", Output(port_, "start"));
  Drive(controller_, "arguments", Output(port_, "arguments"));
}

uint32_t Wiring::Add(Module module, std::string name, std::vector<Setting> settings,
                     std::vector<ControlOutput> outputs) {
  const uint32_t die = design_.nodes.front().die;
  design_.nodes.push_back({module, std::move(name), std::nullopt, die, std::move(settings), std::move(outputs)});
  return static_cast<uint32_t>(design_.nodes.size() - 1);
}

void Wiring::Drive(uint32_t node, std::string port, WireSource from, uint32_t registers) {
  const bool from_link = from.kind == WireSource::Kind::kLinkMoves || from.kind == WireSource::Kind::kLinkStalls;
  const uint32_t source = from_link ? design_.links[from.index].from.node : from.index;
  if ((from_link || from.kind == WireSource::Kind::kOutput) && design_.nodes[source].die != design_.nodes[node].die)
    registers = CrossingRegisters(design_.schedule);
  design_.wires.push_back({std::move(from), {node, std::move(port)}, registers});
}

WireSource Wiring::Output(uint32_t node, const std::string& port) const {
  const int width = std::ranges::find(design_.nodes[node].outputs, port, &ControlOutput::port)->width;
  return {WireSource::Kind::kOutput, node, port, 0, width};
}

WireSource Wiring::StateTap(const StateField& field) const {
  const Bus& bus = kernels_.control.kernel.inputs[0].fields;
  WireSource tap = Output(controller_, "state");
  for (size_t i = 0; i < bus.size(); tap.offset += tap.width, ++i) {
    tap.width = bus[i].type.bits;
    if (kernels_.control.fields[i] == field) return tap;
  }
  throw InternalError("the controller's state lacks a field that the engine reads");
}

WireSource Wiring::ArgumentTap(const Argument& argument, int width) const {
  WireSource tap = Output(port_, "arguments");
  const uint32_t position = FindArgument(kernels_.arguments, argument);
  for (uint32_t i = 0; i < position; ++i) tap.offset += 32 * kernels_.arguments[i].words;
  tap.width = width;
  return tap;
}

WireSource Wiring::ScalarTap(const Node& leaf) const {
  if (leaf.op == Op::kVariable) return StateTap({StateField::Role::kVariable, static_cast<uint32_t>(leaf.index)});
  return ArgumentTap(ArgumentOf(leaf), leaf.type.bits);
}

WireSource Wiring::PhaseTap(Phase phase) const {
  return {WireSource::Kind::kOutput, controller_, "phase", static_cast<int>(phase)};
}

}  // namespace edgemill::rtlgen
