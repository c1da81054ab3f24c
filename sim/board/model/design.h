#pragma once

#include <cstdint>

// All that the board knows of a Verilated design. It is compiled with every design, so it includes next to nothing.
namespace edgemill::sim::model {

// The pins have room for the widest port. A narrower one uses their low words.
inline constexpr uint32_t kWidestBeatBytes = 64;
inline constexpr uint32_t kPageBytes = 4096;

// Every signal takes whole 32-bit words, low word first, in the order of rtlgen/netlist/axi_ports.h, from which the
// harness is generated.
struct ControlInputs {
  uint32_t reset_n;
  uint32_t awvalid, awaddr, wvalid, wdata, wstrb, bready, arvalid, araddr, rready;
};

struct ControlOutputs {
  uint32_t interrupt;
  uint32_t awready, wready, bvalid, bresp, arready, rvalid, rdata, rresp;
};

struct AddressPins {
  uint32_t valid, addr[2], len, size, burst;

  uint64_t Address() const { return uint64_t{addr[1]} << 32 | addr[0]; }
  uint32_t Bytes() const { return (len + 1) << size; }
};

struct WritePins {
  uint32_t valid, data[kWidestBeatBytes / 4], strb[kWidestBeatBytes / 32], last;
};

struct MemoryInputs {
  uint32_t arready, rvalid, rdata[kWidestBeatBytes / 4], rresp, rlast, awready, wready, bvalid, bresp;
};

struct MemoryOutputs {
  AddressPins ar;
  uint32_t rready;
  AddressPins aw;
  WritePins w;
  uint32_t bready;
};

struct Pins {
  ControlInputs* control_inputs;
  const ControlOutputs* control_outputs;
  MemoryInputs* memory_inputs;  // One for each channel.
  const MemoryOutputs* memory_outputs;
  uint32_t channels;
};

// Fills the design's registers and RAMs from the seed. An empty name asks for no trace.
Pins OpenDesign(uint64_t seed, const char* trace_file);
// The design sees the inputs just after a rising edge of the ports' clock, as if from registers.
void SetPortClock(bool level, uint64_t time_ps);
// For a design with two clocks.
void SetEngineClock(bool level, uint64_t time_ps);
void CloseDesign();
bool DesignCanTrace();

}  // namespace edgemill::sim::model
