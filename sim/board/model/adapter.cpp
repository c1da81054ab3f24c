// Implements design.h over the Verilated harness. BuildSimulator compiles this file with each design; Meson does not.

#include "Vharness.h"
#include "sim/board/model/design.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace edgemill::sim::model {
namespace {

// Never freed: the process ends with the run, and Verilator's thread-local state would be destroyed first.
VerilatedContext* context;
Vharness* harness;
#if VM_TRACE
VerilatedVcdC* trace;
#endif

void Evaluate([[maybe_unused]] uint64_t time_ps) {
  harness->eval();
#if VM_TRACE
  if (trace != nullptr) trace->dump(time_ps);
#endif
}

}  // namespace

Pins OpenDesign(uint64_t seed, [[maybe_unused]] const char* trace_file) {
  context = new VerilatedContext;
  context->threads(1);
  context->randReset(2);
  context->randSeed(static_cast<int>(seed % INT32_MAX) + 1);  // Zero would ask for a different seed each run.
  context->traceEverOn(VM_TRACE);
  harness = new Vharness(context);
  harness->clk_i = 0;
  harness->engine_clk_i = 0;
  harness->eval();
#if VM_TRACE
  if (*trace_file != '\0') {
    trace = new VerilatedVcdC;
    harness->trace(trace, /*levels=*/99);
    trace->open(trace_file);
  }
#endif
  constexpr uint32_t kChannels = sizeof(harness->memory_i) / sizeof(MemoryInputs);
  static_assert(sizeof(harness->control_i) == sizeof(ControlInputs));
  static_assert(sizeof(harness->control_o) == sizeof(ControlOutputs));
  static_assert(sizeof(harness->memory_i) == kChannels * sizeof(MemoryInputs));
  static_assert(sizeof(harness->memory_o) == kChannels * sizeof(MemoryOutputs));
  return {reinterpret_cast<ControlInputs*>(&harness->control_i[0]),
          reinterpret_cast<ControlOutputs*>(&harness->control_o[0]),
          reinterpret_cast<MemoryInputs*>(&harness->memory_i[0]),
          reinterpret_cast<MemoryOutputs*>(&harness->memory_o[0]), kChannels};
}

void SetPortClock(bool level, uint64_t time_ps) {
  harness->clk_i = level;
  Evaluate(time_ps);
}

void SetEngineClock(bool level, uint64_t time_ps) {
  harness->engine_clk_i = level;
  Evaluate(time_ps);
}

void CloseDesign() {
  harness->final();
#if VM_TRACE
  if (trace != nullptr) trace->close();
#endif
}

bool DesignCanTrace() { return VM_TRACE; }

}  // namespace edgemill::sim::model
