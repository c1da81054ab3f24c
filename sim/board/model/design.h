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

// A Verilated module: the design's root, or one of its parts. The root's inputs are the parts' outputs, end to end, and
// its outputs are their inputs. Each takes its inputs when `load` changes, and the root at the engine's rising edge
// too.
struct Model {
  void* verilated;
  void (*evaluate)(void* verilated);
  uint8_t* clock;  // The ports', for the root.
  uint8_t* load;
  uint32_t* inputs;
  const uint32_t* outputs;
  uint32_t input_words, output_words;
};

struct Root : Model {
  uint8_t* engine_clock;  // Of a design with two clocks.
  Pins pins;
};

// Fills the design's registers and RAMs from the seed. It comes before the parts.
Root OpenRoot(uint64_t seed);
using OpenPart = Model (*)(const char* name);
extern const OpenPart kParts[];  // Up to a null.

// One of the top module's nets, in the least of 1, 2 or a multiple of 4 bytes.
struct Net {
  const void* bytes = nullptr;  // Null if there is none, or it was not asked for when the design was built.
  uint32_t size = 0;
};
Net FindNet(const char* name);

// False if the design was built without tracing.
bool OpenTrace(const char* file);
void AddToTrace(uint64_t time_ps);
void CloseDesign();

// The board's answer to $finish, $stop, a failed assertion or logic that never settles.
[[noreturn]] void Abandon(const char* file, int line, const char* why);

}  // namespace edgemill::sim::model
