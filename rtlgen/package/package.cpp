#include "rtlgen/package/package.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "edgemill/support/error.h"
#include "rtlgen/netlist/axi_ports.h"
#include "rtlgen/netlist/instance_dies.h"
#include "rtlgen/netlist/template_library.h"
#include "rtlgen/netlist/top_module.h"
#include "rtlgen/package/compute_unit.h"
#include "rtlgen/package/register_text.h"
#include "support/files.h"
#include "support/installation.h"

namespace edgemill::rtlgen {
namespace {

// Replaces each @NAME@. A value that holds whole lines stands on a line of its own.
std::string Fill(std::string_view text, const Blanks& blanks) {
  std::string filled;
  for (size_t open = text.find('@'); open != std::string_view::npos; open = text.find('@')) {
    const size_t close = text.find('@', open + 1);
    std::string_view value = blanks.at(std::string(text.substr(open + 1, close - open - 1)));
    if (value.ends_with('\n')) value.remove_suffix(1);
    filled.append(text.substr(0, open)).append(value);
    text.remove_prefix(close + 1);
  }
  return filled.append(text);
}

// The board's own text goes into scripts unchanged, so it must be a plain word.
std::string VendorName(const target::Board& board, const std::string& name) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-.:[]").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (std::ranges::all_of(name, is_plain)) return name;
  throw UserError(fmt::format(
      "the board {} has a part or channel named '{}'; rename it with letters, digits and _-.:[]", board.name, name));
}

void FillChannels(const ir::Dataflow& design, const target::Board& board, Blanks& blanks) {
  std::vector<std::string> ports;
  for (uint32_t master = 0; const target::Reach reach : board.Reaches(design.schedule.AllMasters())) {
    const std::string& port = ports.emplace_back(MemoryPort(master));
    const std::string memory = VendorName(board, board.NameOf(reach));
    const auto pipeline =
        std::ranges::find(design.nodes, master++ / design.schedule.masters, &ir::DataflowNode::pipeline);
    blanks["XML_PORTS"] += fmt::format(
        R"(      <port name="{}" mode="master" portType="addressable" dataWidth="{}" base="0x0" range="{:#x}"/>{})",
        port, design.target.beat.bits, UINT64_MAX, '\n');
    blanks["CONNECTIVITY"] +=
        fmt::format("sp={}.{}:{}{}\n", blanks["UNIT"], port, memory, board.hbm ? fmt::format(".{}", reach.first) : "");
    blanks["CHANNEL_ROWS"] +=
        fmt::format("| `{}` | `{}` | {} | {} |\n", port, memory, board.channels[reach.first].die, pipeline->die);
  }
  blanks["LONGEST_BURST"] = std::to_string(4096 / design.target.beat.Bytes());
  blanks["MEMORY_PORTS"] = fmt::to_string(fmt::join(ports, " "));
}

void FillClocks(const ir::Schedule& schedule, Blanks& blanks) {
  const auto whole = [](double mhz) { return fmt::format("{:.0f}", std::floor(mhz)); };
  const auto create = [](const char* clock, double mhz) {
    return fmt::format("create_clock -name {0} -period {1:.3f} [get_ports {0}]\n", clock, 1000 / mhz);
  };
  blanks["SPEED"] = whole(schedule.clock_mhz) + " MHz";
  blanks["FREQUENCIES"] = "0:" + whole(schedule.PortMhz());
  blanks["CLOCKS"] = kPortClock;
  blanks["CREATE_CLOCKS"] = create(kPortClock, schedule.PortMhz());
  blanks["CROSSINGS"] = "# This design has one clock.";
  if (!schedule.HasPortClock()) return;
  blanks["SPEED"] += fmt::format(" on `{}`, with its ports and its reset at {} MHz on `{}`", kEngineClock,
                                 whole(schedule.port_clock_mhz), kPortClock);
  blanks["FREQUENCIES"] += "|1:" + whole(schedule.clock_mhz);
  blanks["CLOCKS"] += fmt::format(" {}", kEngineClock);
  blanks["CREATE_CLOCKS"] += create(kEngineClock, schedule.clock_mhz);
  blanks["CROSSINGS"].clear();
  for (const auto& [from, to] : {std::pair(kPortClock, kEngineClock), {kEngineClock, kPortClock}}) {
    blanks["CROSSINGS"] += fmt::format(
        "set_max_delay -datapath_only {:.3f} -from [get_clocks -of_objects [get_ports {}]] -to [get_clocks -of_objects "
        "[get_ports {}]]\n",
        1000 / schedule.port_clock_mhz, from, to);
  }
}

void FillDies(const ir::Dataflow& design, Blanks& blanks) {
  std::map<uint32_t, std::string> instances;
  for (const Instance& instance : TopModule(design).instances)
    instances[DieOf(design, instance.name)] += "  " + instance.name + " \\\n";
  for (const auto& [die, names] : instances)
    blanks["DIES"] +=
        fmt::format("set_property USER_SLR_ASSIGNMENT SLR{} [get_cells -quiet {{ \\\n{}}}]\n", die, names);
  // The linker can only put a whole compute unit on one die.
  blanks["CONNECTIVITY"] += instances.size() == 1
                                ? fmt::format("slr={}:SLR{}\n", blanks["UNIT"], instances.begin()->first)
                                : "# The kernel spans dies: dies.xdc, which is packaged with it, places its parts.\n";
}

}  // namespace

Files PackageFiles(const ir::Dataflow& design, const target::Board& board, const Sources& verilog) {
  Blanks blanks{{"TOP", verilog.top},
                {"TESTBENCH", OwnName(verilog.top, "em_testbench")},
                {"UNIT", ComputeUnitName(verilog)},
                {"PART", VendorName(board, board.part)},
                {"VERSION", std::string(Version())}};
  FillClocks(design.schedule, blanks);
  blanks.merge(DescribeRegisters(design, verilog.top));
  FillChannels(design, board, blanks);
  FillDies(design, blanks);
  Files files;
  const std::filesystem::path templates = ThisInstallation().data / "templates/package";
  for (const auto& entry : std::filesystem::recursive_directory_iterator(templates)) {
    if (entry.path().extension() == ".in")
      files[entry.path().lexically_relative(templates).replace_extension()] = Fill(ReadFile(entry.path()), blanks);
  }
  return files;
}

}  // namespace edgemill::rtlgen
