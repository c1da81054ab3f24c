#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir/dataflow/host_interface.h"
#include "ir/dataflow/modules.h"
#include "ir/dataflow/timed_kernel.h"
#include "ir/passes/optimise.h"
#include "ir/schedule/schedule.h"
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

// An output that is not a stream: a level or a pulse.
struct ControlOutput {
  std::string port;
  int width = 1;
};

struct DataflowNode {
  Module module = Module::kVertexSource;
  std::string name;
  std::optional<uint32_t> pipeline;  // Also the channel of a module that faces memory.
  uint32_t die = 0;
  std::vector<Setting> settings;
  std::vector<ControlOutput> outputs;
};

struct Endpoint {
  uint32_t node = 0;
  std::string port;

  auto operator<=>(const Endpoint&) const = default;
};

struct LinkField {
  std::string name;
  int bits = 1;
  int count = 1;
};

// A stream. Several links into one port, or out of a port that can stall, take its lanes in order; several out of a
// port that cannot stall are copies.
struct Link {
  Endpoint from;
  Endpoint to;
  Payload payload = Payload::kSlots;
  std::vector<LinkField> fields;  // From bit 0 up.
  // The entries of its buffer, which is 0 where one end has a queue of its own. If it cannot stall, its registers.
  uint32_t depth = 0;

  int Width() const {
    int width = 0;
    for (const LinkField& field : fields) width += field.bits * field.count;
    return width;
  }
};

struct WireSource {
  enum class Kind : uint8_t { kOutput, kZero, kHostReset, kLinkMoves, kLinkStalls };

  Kind kind = Kind::kZero;
  uint32_t index = 0;  // The node or the link.
  std::string port;
  int offset = 0;
  int width = 1;
};

// A control connection. Several into one port fill it from bit 0 up.
struct Wire {
  WireSource from;
  Endpoint to;
  uint32_t registers = 0;
};

// The on-chip memories of each pipeline.
struct RamPlan {
  bool cache_in_uram = true;
  bool store_in_uram = true;
  target::Resources resources;  // Of one pipeline: its block RAM and UltraRAM.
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
};

}  // namespace edgemill::ir
