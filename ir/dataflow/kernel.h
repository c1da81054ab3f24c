#pragma once

#include <string>
#include <vector>

#include "ir/expression.h"

namespace edgemill::ir {

struct Field {
  std::string name;  // Any text; it is made an identifier where it is printed.
  Type type;

  bool operator==(const Field&) const = default;
};

// Fields packed from bit 0 up. Verilog has no empty vector, so a bus with no fields is one bit, driven with zero.
using Bus = std::vector<Field>;

inline int BusWidth(const Bus& bus) {
  int bits = 0;
  for (const Field& field : bus) bits += field.type.bits;
  return bits == 0 ? 1 : bits;
}

struct KernelInput {
  std::string name;
  Bus fields;
  // A held input keeps its value from before an item enters until that item has left, so it needs no delay taps.
  bool held = false;
};

struct KernelOutput {
  std::string name;
  Bus fields;
  std::vector<NodeId> values;  // For each field.
};

// A pure function that becomes a pipelined module. Its leaves are constants and Op::kPort.
struct Kernel {
  std::string name;  // The module's name.
  std::vector<KernelInput> inputs;
  std::vector<KernelOutput> outputs;
  Expressions expressions;
};

}  // namespace edgemill::ir
