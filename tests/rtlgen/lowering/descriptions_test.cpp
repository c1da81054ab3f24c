// Each module's description, against its template as Yosys elaborates it.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <regex>
#include <set>

#include "dsl/load_program.h"
#include "rtlgen/design.h"
#include "sim/source_files.h"
#include "support/files.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {

using Pins = std::set<std::string>;

std::string PinText(const std::string& name, bool is_output, size_t width) {
  return fmt::format("{} {} of {}", is_output ? "output" : "input", name, width);
}

Pins DescribedPins(const ir::DataflowNode& node) {
  using enum ir::Port::Kind;
  Pins pins;
  for (const ir::Port& port : node.ports) {
    const bool gives =
        port.kind == kOutput || port.kind == kStreamOutput || (port.kind == kInterrupt && !port.stands_in);
    const auto add = [&](const std::string& suffix, bool is_output, int width) {
      pins.insert(PinText(port.name + suffix + (is_output ? "_o" : "_i"), is_output, width * port.lanes));
    };
    if (port.kind == kInput || port.kind == kOutput) add("", gives, Width(port.payload.fields));
    if (port.kind == kClock || port.kind == kPortClock || port.kind == kPortReset || port.kind == kInterrupt)
      add("", gives, 1);
    if (port.kind != kStreamInput && port.kind != kStreamOutput) continue;
    add("_valid", gives, 1);
    if (port.payload.stalls) add("_ready", !gives, 1);
    const ir::Record packed{{"data", Width(port.payload.fields)}};
    for (const ir::RecordField& field : port.packed ? packed : port.payload.fields)
      add("_" + field.name, gives, field.Width());
  }
  return pins;
}

// Those of a bus are compared with the top module's pins instead.
Pins RealPins(const nlohmann::json& module, const nlohmann::json& instance) {
  Pins pins;
  for (const auto& [name, port] : module.at("ports").items()) {
    if (name.find("_axi_") == std::string::npos) {
      pins.insert(PinText(name, port["direction"] == "output", port["bits"].size()));
    } else {
      CHECK_MESSAGE(instance.at("connections").contains(name), name);
    }
  }
  return pins;
}

// A template lists last the parameters that follow from the others.
std::set<std::string> FreeParameters(const std::string& module) {
  std::string text;
  for (const auto& file : std::filesystem::recursive_directory_iterator(SourceRoot() / "templates")) {
    if (file.path().filename() == "em_" + module + ".v") text = ReadFile(file);
  }
  text = text.substr(0, std::min(text.find("These follow from the others"), text.find("\n) (")));
  const std::regex parameter(R"(\n +parameter [^=]*?(\w+) +=)");
  return {std::sregex_token_iterator(text.begin(), text.end(), parameter, 1), std::sregex_token_iterator()};
}

void CheckDescriptions(const rtlgen::Design& design) {
  const TemporaryDirectory folder;
  const std::string& top = design.verilog.top;
  const std::string script =
      fmt::format("read_verilog -defer -sv {}; hierarchy -check -top {}; blackbox A:top %n; proc; write_json all.json",
                  fmt::join(sim::WriteSources(design.verilog, folder.Path()), " "), top);
  // Yosys only warns of a connection that is too wide or too narrow.
  RunTool({{"yosys", "-q", "-e", "Resizing", "-p", script}, folder.Path(), "yosys"});
  const nlohmann::json modules = nlohmann::json::parse(ReadFile(folder.Path() / "all.json")).at("modules");
  for (const ir::DataflowNode& node : design.dataflow.nodes) {
    INFO(node.name);
    const nlohmann::json& instance = modules.at(top).at("cells").at(node.name);
    CHECK(fmt::to_string(fmt::join(DescribedPins(node), "; ")) ==
          fmt::to_string(fmt::join(RealPins(modules.at(instance.at("type")), instance), "; ")));
    std::set<std::string> unset = FreeParameters(node.module);
    for (const ir::Setting& setting : node.settings) CHECK_MESSAGE(unset.erase(setting.name) == 1, setting.name);
    CHECK(fmt::to_string(fmt::join(unset, " ")) == "");
  }
}

TEST_CASE("every module's description has its template's ports and parameters") {
  const ir::ScheduleRequest small{ir::Preset::kNarrow, {{"chip_vertices", 4096}, {"banks", 8}}};
  CheckDescriptions(rtlgen::CompileDesign(dsl::LoadProgram("wcc"), {small}));

  // No two sizes are alike here, so none can stand in for another.
  ir::ScheduleRequest odd = small;
  odd.tunings.insert(odd.tunings.end(), {{"vertex_lanes", 4}, {"edge_lanes", 5}, {"id_bits", 19}, {"offset_bits", 27}});
  CheckDescriptions(rtlgen::CompileDesign(dsl::LoadProgram("sssp"), {odd, BoardWith(256)}));

  const ir::ScheduleRequest scheduled{ir::Preset::kNarrow,
                                      {{"engine", 1},
                                       {"channels", 2},
                                       {"vertex_lanes", 3},
                                       {"edge_lanes", 24},
                                       {"chip_vertices", 960},
                                       {"tile_vertices", 960},
                                       {"port_clock_mhz", 300}}};
  CheckDescriptions(rtlgen::CompileDesign(dsl::LoadProgram(SourceRoot() / "tests/rtlgen/scheduled/programs/busy.cpp"),
                                          {scheduled, BoardWith(256)}));

  // It gathers, which takes every module of the frontier.
  ir::ScheduleRequest thin = scheduled;
  thin.tunings.push_back({"skip_blocks", On});
  CheckDescriptions(rtlgen::CompileDesign(dsl::LoadProgram("sssp"), {thin, BoardWith(256)}));

  // Between them, these have every unit for errands.
  ir::ScheduleRequest wide = small;
  wide.tunings.insert(wide.tunings.end(), {{"vertex_lanes", 2}, {"edge_lanes", 4}});
  for (const char* name : {"cdlp", "k-truss", "wcc-jump", "gcn"})
    CheckDescriptions(rtlgen::CompileDesign(dsl::LoadProgram(name), {wide, BoardWith(256)}));
}

}  // namespace
}  // namespace edgemill::test
