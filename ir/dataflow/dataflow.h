#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "ir/dataflow/engine_facts.h"
#include "ir/dataflow/host_interface.h"
#include "ir/dataflow/modules.h"
#include "ir/dataflow/record.h"
#include "ir/dataflow/task_facts.h"
#include "ir/dataflow/timed_kernel.h"
#include "ir/passes/optimise.h"
#include "ir/schedule/schedule.h"
#include "target/rams.h"
#include "target/target.h"

namespace edgemill::ir {

struct SizedBits {
  int width = 1;
  Bits bits = 0;
};

// A template's parameter: a number, or else fields packed from bit 0 up.
struct Setting {
  std::string name;
  int64_t number = 0;
  std::vector<SizedBits> packed;
};

struct Port {
  enum class Kind : uint8_t {
    kInput,   // A level or a pulse, which wires fill from bit 0 up.
    kOutput,  // The same, with a net for each field.
    kStreamInput,
    kStreamOutput,
    kClock,  // The engine's. From here on, the top module leads the port to its own pins.
    kPortClock,
    kPortReset,
    kAxiRead,
    kAxiWrite,
    kAxiLite,
    kInterrupt
  };

  Kind kind = Kind::kInput;
  std::string name;
  Payload payload;         // A port that is no stream has only the fields.
  int lanes = 1;           // Streams side by side, which links take in order.
  bool packed = false;     // Its template takes a stream's fields as one vector, NAME_data, and not by their names.
  bool stands_in = false;  // For the pins, in a bridge: the other module's port of this kind is led here instead.
  std::vector<uint32_t> masters;  // The design's AXI masters that a port to memory serves, side by side.
};

// An instance of the template em_MODULE, with its description worked out for this design.
struct DataflowNode {
  std::string module;
  int number = 0;  // Among its engine's numbered modules, if it is one of them.
  std::string name;
  std::optional<uint32_t> pipeline;
  uint32_t die = 0;
  std::vector<Setting> settings;
  std::vector<Port> ports;
  target::Resources cost;  // With its kernels.
};

struct Endpoint {
  uint32_t node = 0;
  uint32_t port = 0;

  auto operator<=>(const Endpoint&) const = default;
};

// A stream. A port that cannot stall may have any number of links, which are copies.
struct Link {
  Endpoint from;
  Endpoint to;
  // The entries of its buffer, which is 0 where one end has a queue of its own. If it cannot stall, its registers.
  uint32_t depth = 0;
};

struct WireSource {
  // kLinkMoves and kLinkStalls watch the first lane of a stream output.
  enum class Kind : uint8_t { kOutput, kZero, kHostReset, kLinkMoves, kLinkStalls };

  Kind kind = Kind::kZero;
  Endpoint at;
  int width = 1;                  // Less than a field's, for its low bits.
  std::optional<uint32_t> field;  // Of an output; none for all of them.

  bool IsFromNode() const { return kind != Kind::kZero && kind != Kind::kHostReset; }
};

// A control connection.
struct Wire {
  WireSource from;
  Endpoint to;
  uint32_t registers = 0;
};

// The on-chip memories of each pipeline.
struct RamPlan {
  target::RamKind values = target::RamKind::kUltra;  // What neighbours read.
  target::RamKind states = target::RamKind::kUltra;
  target::RamKind accumulators = target::RamKind::kUltra;  // Of the scheduled engine, or the pipeline's table.
};

// A design: everything that its Verilog and its host need.
struct Dataflow {
  Program program;
  Schedule schedule;
  target::Target target;
  RamPlan rams;
  HostInterface host;
  std::vector<TimedKernel> kernels;
  std::vector<DataflowNode> nodes;
  std::vector<Link> links;
  std::vector<Wire> wires;
  std::vector<Remark> remarks;
  RunFacts run;
  std::optional<EngineFacts> facts;  // Of the scheduled engine.

  const Port& At(const Endpoint& end) const { return nodes[end.node].ports[end.port]; }
  std::string NameOf(const Endpoint& end) const { return nodes[end.node].name + "." + At(end).name; }
  // A signal crosses each border between dies from one register straight into another.
  static uint32_t RegistersBetween(uint32_t die, uint32_t other) {
    return 2 * (std::max(die, other) - std::min(die, other));
  }
  uint32_t CrossingRegisters(uint32_t from_node, uint32_t to_node) const {
    return RegistersBetween(nodes[from_node].die, nodes[to_node].die);
  }
  // The pipeline lies on one die, so the linker leads its master to memory.
  uint32_t RegistersToMaster(uint32_t node, uint32_t master) const {
    return schedule.IsScheduled() ? RegistersBetween(nodes[node].die, target.DieOfMaster(master)) : 0;
  }
};

}  // namespace edgemill::ir
