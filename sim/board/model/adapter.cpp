// Implements design.h over the Verilated root. BuildSimulator compiles this file, and names the class and its header in
// two macros; Meson does not.

#include VERILATED_HEADER

#include <cstring>

#include "sim/board/model/design.h"
#include "verilated_syms.h"
#if VM_TRACE_FST
#include "verilated_fst_c.h"
using Trace = VerilatedFstC;
#elif VM_TRACE
#include "verilated_vcd_c.h"
using Trace = VerilatedVcdC;
#endif

void vl_fatal(const char* filename, int linenum, const char* /*hier*/, const char* msg) {
  // Verilator then names only the harness.
  if (std::strstr(msg, "did not converge") != nullptr)
    edgemill::sim::model::Abandon("", 0, "a combinational loop did not converge");
  edgemill::sim::model::Abandon(filename, linenum, msg);
}
void vl_finish(const char* filename, int linenum, const char* hier) {
  vl_fatal(filename, linenum, hier, "the Verilog called $finish");
}
void vl_stop(const char* filename, int linenum, const char* hier) {
  vl_fatal(filename, linenum, hier, "the Verilog failed an assertion, or called $stop, $error or $fatal");
}

namespace edgemill::sim::model {
namespace {

// Never freed: the process ends with the run, and Verilator's thread-local state would be destroyed first.
VerilatedContext* context;
VERILATED* harness;
#if VM_TRACE
Trace* trace;
#endif

}  // namespace

Root OpenRoot(uint64_t seed) {
  context = new VerilatedContext;
  context->threads(1);
  context->randReset(2);
  context->randSeed(static_cast<int>(seed % INT32_MAX) + 1);  // Zero would ask for a different seed each run.
  context->traceEverOn(VM_TRACE);
  harness = new VERILATED(context);
  constexpr uint32_t kChannels = sizeof(harness->memory_i) / sizeof(MemoryInputs);
  static_assert(sizeof(harness->control_i) == sizeof(ControlInputs));
  static_assert(sizeof(harness->control_o) == sizeof(ControlOutputs));
  static_assert(sizeof(harness->memory_i) == kChannels * sizeof(MemoryInputs));
  static_assert(sizeof(harness->memory_o) == kChannels * sizeof(MemoryOutputs));
  return {{harness, [](void*) { harness->eval(); }, &harness->clk_i, &harness->load_i, &harness->parts_i[0],
           &harness->parts_o[0], sizeof(harness->parts_i) / 4, sizeof(harness->parts_o) / 4},
          &harness->engine_clk_i,
          {reinterpret_cast<ControlInputs*>(&harness->control_i[0]),
           reinterpret_cast<ControlOutputs*>(&harness->control_o[0]),
           reinterpret_cast<MemoryInputs*>(&harness->memory_i[0]),
           reinterpret_cast<MemoryOutputs*>(&harness->memory_o[0]), kChannels}};
}

Net FindNet(const char* name) {
  const VerilatedScope* scope = context->scopeFind("TOP.em_harness.accelerator");
  const VerilatedVar* net = scope == nullptr ? nullptr : scope->varFind(name);
  return net == nullptr ? Net{} : Net{net->datap(), static_cast<uint32_t>(net->totalSize())};
}

#if VM_TRACE
bool OpenTrace(const char* file) {
  trace = new Trace;
  harness->trace(trace, /*levels=*/99);
  trace->open(file);
  return true;
}

void AddToTrace(uint64_t time_ps) {
  if (trace != nullptr) trace->dump(time_ps);
}

void CloseDesign() {
  if (trace != nullptr) trace->close();
}
#else
bool OpenTrace(const char*) { return false; }
void AddToTrace(uint64_t) {}
void CloseDesign() {}
#endif

}  // namespace edgemill::sim::model
