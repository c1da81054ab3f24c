#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "target/board.h"
#include "target/clock_rule.h"

// The UltraScale+ primitives that Yosys maps to, with their delays by the clock rule.
namespace edgemill::sim {

enum class CellKind { kLut, kWideMux, kCarry, kFlipFlop, kShiftRegister, kLutRam, kBlockRam, kUltraRam, kDsp };

struct CellType {
  CellKind kind;
  double launch_ns;  // From the clock to an output.
  target::Resources resources;
};

// Throws ToolError for a cell that has no timing here.
CellType DescribeCell(std::string_view name);

struct CellPin {
  std::string port;
  int bit = -1;  // Of a port with several.
  bool is_output = false;
  bool is_clock = false;
};

CellPin DescribePin(CellKind kind, std::string_view name);

// Nothing where a register, or no path at all, lies between the two.
std::optional<int> ArcPicoseconds(CellKind kind, const CellPin& input, const CellPin& output);

using target::FanoutNs;

}  // namespace edgemill::sim
