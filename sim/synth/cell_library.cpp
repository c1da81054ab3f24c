#include "sim/synth/cell_library.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "edgemill/support/error.h"

namespace edgemill::sim {
using namespace target;
namespace {

int Picoseconds(double ns) { return static_cast<int>(std::lround(1000 * ns)); }

bool IsOneOf(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

double LutsInRam(std::string_view name) {
  if (IsOneOf(name, {"RAM32X1S", "RAM64X1S"})) return 1;
  if (IsOneOf(name, {"RAM32X1D", "RAM64X1D"})) return 2;
  if (IsOneOf(name, {"RAM32M", "RAM64M", "RAM128X1D"})) return 4;
  return 8;  // A whole slice.
}

// The separately addressed read ports of a LUT RAM: DOA to DOH.
bool IsLetteredRead(std::string_view port) {
  return port.size() == 3 && port.starts_with("DO") && port[2] >= 'A' && port[2] <= 'H';
}

bool IsOutput(CellKind kind, std::string_view port) {
  switch (kind) {
    case CellKind::kLut:
    case CellKind::kWideMux:
    case CellKind::kCarry: return IsOneOf(port, {"O", "CO"});
    case CellKind::kFlipFlop:
    case CellKind::kShiftRegister: return port.starts_with('Q');
    case CellKind::kLutRam: return IsLetteredRead(port) || IsOneOf(port, {"O", "SPO", "DPO"});
    case CellKind::kBlockRam:
    case CellKind::kUltraRam: return port.starts_with("DOUT");
    case CellKind::kDsp: return IsOneOf(port, {"P", "PCOUT"});
  }
  return false;
}

bool AddressesRead(std::string_view input, std::string_view output) {
  if (IsLetteredRead(output)) return input.starts_with("ADDR") && input.ends_with(output.back());
  return input.starts_with(output == "DPO" ? "DPRA" : "A");
}

}  // namespace

CellType DescribeCell(std::string_view name) {
  if (IsOneOf(name, {"INV", "LUT1", "LUT2", "LUT3", "LUT4", "LUT5", "LUT6"})) return {CellKind::kLut, 0, {.lut = 1}};
  if (IsOneOf(name, {"MUXF7", "MUXF8", "MUXF9"})) return {CellKind::kWideMux, 0, {}};
  if (IsOneOf(name, {"CARRY4", "CARRY8"})) return {CellKind::kCarry, 0, {}};
  if (IsOneOf(name, {"FDRE", "FDSE", "FDCE", "FDPE"})) return {CellKind::kFlipFlop, kFlipFlopLaunchNs, {.ff = 1}};
  if (IsOneOf(name, {"SRL16E", "SRLC16E", "SRL32E", "SRLC32E"}))
    return {CellKind::kShiftRegister, kLutMemoryLaunchNs, {.lut = 1}};
  if (name == "RAMB18E2") return {CellKind::kBlockRam, kBlockRamLaunchNs, {.bram36 = 0.5}};
  if (name == "RAMB36E2") return {CellKind::kBlockRam, kBlockRamLaunchNs, {.bram36 = 1}};
  if (name == "URAM288") return {CellKind::kUltraRam, kUltraRamLaunchNs, {.uram = 1}};
  if (name == "DSP48E2") return {CellKind::kDsp, 0, {.dsp = 1}};
  if (name.size() > 3 && name.starts_with("RAM") && std::isdigit(name[3]) != 0) {
    return {CellKind::kLutRam, kLutMemoryLaunchNs, {.lut = LutsInRam(name)}};
  }
  throw ToolError(fmt::format("Edgemill has no timing for Yosys's cell {}; use `synth --estimate`", name));
}

CellPin DescribePin(CellKind kind, std::string_view name) {
  const size_t bracket = name.find('[');
  const std::string port(name.substr(0, bracket));
  return {.port = port,
          .bit = bracket == std::string_view::npos ? -1 : std::stoi(std::string(name.substr(bracket + 1))),
          .is_output = IsOutput(kind, port),
          .is_clock = port.find("CLK") != std::string::npos || (kind == CellKind::kFlipFlop && port == "C")};
}

std::optional<int> ArcPicoseconds(CellKind kind, const CellPin& input, const CellPin& output) {
  switch (kind) {
    case CellKind::kLut: return Picoseconds(kLutNs);
    case CellKind::kWideMux: return Picoseconds(kWideMuxNs);
    case CellKind::kCarry:
      if (IsOneOf(input.port, {"CI", "CYINIT"})) return Picoseconds(output.port == "CO" ? kCarryChainNs : kCarryNs);
      if (input.bit >= 0 && input.bit <= output.bit) return Picoseconds(kCarryNs);
      break;
    case CellKind::kShiftRegister:
      if (input.port.starts_with('A')) return Picoseconds(kLutNs);
      break;
    case CellKind::kLutRam:
      if (AddressesRead(input.port, output.port)) return Picoseconds(kLutNs);
      break;
    case CellKind::kDsp:
      // Yosys packs no registers into this family's DSPs.
      if (IsOneOf(input.port, {"A", "B", "D"})) return Picoseconds(kDspMultiplyNs);
      if (IsOneOf(input.port, {"C", "PCIN"})) return Picoseconds(kDspAddNs);
      break;
    case CellKind::kFlipFlop:
    case CellKind::kBlockRam:
    case CellKind::kUltraRam: break;
  }
  return std::nullopt;
}

}  // namespace edgemill::sim
