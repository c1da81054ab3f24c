#pragma once

#include "ir/dataflow/core.h"
#include "target/resources.h"

namespace edgemill::ir {

// Yosys builds a narrower product from LUTs, which is slower than a DSP block.
constexpr int kNarrowestProduct = 9;

// All that a core's delay, cost and parameters depend on.
struct CoreSize {
  int width = 0;
  int first = 0;  // The widths of its first and last operands.
  int last = 0;
  int constants = 0;  // How many operands are.
  bool last_is_constant = false;
  int immediate = 0;
};

CoreSize SizeOf(std::span<const Core> cores, const Core& core);

// The nanoseconds through each phase of a core. Only units have more than one.
using Phases = std::vector<double>;
using TemplateParameters = std::vector<std::pair<std::string_view, int>>;

// What synthesis makes of a core, fitted to Yosys. The defaults are those of a wire.
struct Circuit {
  Phases (*phases)(CoreSize) = [](CoreSize) { return Phases{0}; };
  // For a unit, `ff` is what one registered boundary holds.
  target::Resources (*cost)(CoreSize) = [](CoreSize) { return target::Resources{}; };
  // The cell inputs that one bit of an operand feeds; left out where that is two, or six for a unit.
  int (*loads)(CoreSize, size_t operand) = nullptr;
};

// One row of the table of cores.
struct CoreInfo {
  CoreKind kind{};
  std::string_view role;  // Ends the names of its signals, unless an expansion gives it another.
  // A unit's template, or else an expression in which {0} to {2} are the operands and {3} is the width.
  std::string_view verilog;
  Circuit circuit;
  TemplateParameters (*parameters)(CoreSize) = [](CoreSize) { return TemplateParameters{}; };  // All but CUTS.
};

const CoreInfo& Info(CoreKind kind);

inline Phases PhaseDelays(std::span<const Core> cores, CoreId id) {
  return Info(cores[id].kind).circuit.phases(SizeOf(cores, cores[id]));
}

inline target::Resources CostOf(std::span<const Core> cores, CoreId id) {
  return Info(cores[id].kind).circuit.cost(SizeOf(cores, cores[id]));
}

}  // namespace edgemill::ir
