#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "target/board.h"

// The UltraScale+ primitives that Yosys maps to, with round delays that cover cell and wire together.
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

double FanoutNs(uint32_t loads);

}  // namespace edgemill::sim
