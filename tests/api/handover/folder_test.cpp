#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "api/handover/design_folder.h"
#include "api/handover/make_run_image.h"
#include "rtlgen/netlist/template_library.h"
#include "rtlgen/package/compute_unit.h"
#include "rtlgen/package/package.h"
#include "rtlgen/package/register_map.h"
#include "support/files.h"
#include "tests/api/handover/sample.h"
#include "tests/common/fixtures.h"

namespace edgemill::test {
namespace {
namespace fs = std::filesystem;

std::map<std::string, std::string> Contents(const fs::path& folder) {
  std::map<std::string, std::string> contents;
  for (const auto& entry : fs::recursive_directory_iterator(folder))
    contents[entry.path().lexically_relative(folder)] = entry.is_directory() ? "a folder" : ReadFile(entry.path());
  return contents;
}

void Replace(const fs::path& file, const std::string& from, const std::string& to) {
  std::string text = ReadFile(file);
  REQUIRE(text.find(from) != std::string::npos);
  WriteFile(file, text.replace(text.find(from), from.size(), to));
}

// Changes the text that stands before a line's comment.
void EditLine(const fs::path& file, const std::string& comment, const std::function<std::string(std::string)>& edit) {
  std::string text = ReadFile(file);
  const size_t end = text.find("  // " + comment + "\n");
  REQUIRE(end != std::string::npos);
  const size_t start = text.rfind('\n', end) + 1;
  WriteFile(file, text.replace(start, end - start, edit(text.substr(start, end - start))));
}

// Turns a whole buffer to X, since any one of its lines may hold no vertex.
void MakeUnknown(const fs::path& file, const std::string& buffer) {
  std::string text = ReadFile(file);
  const size_t comment = text.find("  // " + buffer + "\n");
  REQUIRE(comment != std::string::npos);
  const size_t end = text.rfind('\n', text.find("//", text.find('\n', comment)));
  for (size_t i = text.rfind('\n', comment); i < end; ++i) {
    if (i == comment) i = text.find('\n', i);
    if (text[i] != '\n' && text[i] != '_') text[i] = 'x';
  }
  WriteFile(file, text);
}

struct SampleFolder {
  SampleFolder() {
    api::WriteDesignFolder(SampleDesign(), path, {.testbench = api::MakeRunImage(SampleDesign(), SampleGraph(), {})});
  }

  Completion Vivado(const std::string& script, const std::string& slack = "") const {
    return RunCommand({{"tclsh", SourceRoot() / "tests/api/handover/vivado_stand_in.tcl", script, slack}, path, "tcl"});
  }

  void AddToExpected(const std::string& subject, int amount) const {
    EditLine(path / "testbench/expected.hex", subject,
             [&](const std::string& hex) { return fmt::format("{:x}", std::stoll(hex, nullptr, 16) + amount); });
  }

  const TemporaryDirectory temporary;
  const fs::path path = temporary.Path() / "a folder";
  const rtlgen::RegisterMap registers{SampleDesign().dataflow.host};
};

Completion CompileBfs(const fs::path& folder, std::vector<std::string> more = {}) {
  more.insert(more.begin(), {"compile", "bfs", "--preset", "narrow", "--tune", "chip_vertices=256", "-o", folder});
  return RunEdgemill(more);
}

TEST_CASE("compile writes the same bytes wherever and whenever it runs") {
  const TemporaryDirectory first;
  const TemporaryDirectory second;
  for (const fs::path& folder : {first.Path(), second.Path()})
    REQUIRE(CompileBfs(folder, {"--testbench", "grid:3", "--image", "kron:5"}).status == 0);
  CHECK(Contents(first.Path()) == Contents(second.Path()));
  for (const auto& [name, text] : Contents(first.Path())) CHECK(text.find(SourceRoot().string()) == std::string::npos);
}

TEST_CASE_FIXTURE(SampleFolder, "a new design replaces the old one and spares the user's files") {
  const TemporaryDirectory fresh;
  REQUIRE(CompileBfs(fresh.Path()).status == 0);
  auto wanted = Contents(fresh.Path());
  for (const char* name : {"notes.txt", "rtl/mine.v"}) WriteFile(path / name, wanted[name] = "mine");
  WriteFile(path / "vitis/link.cfg", wanted["vitis/link.cfg.edited"] = "edited");
  const auto unchanged_since = fs::last_write_time(path / "host/runtime/job.cpp");
  const Completion completion = CompileBfs(path);
  CHECK(completion.status == 0);
  CheckMessage(
      ComplaintIn(completion.errors),
      "warning: the earlier design's edited file is kept as a folder/vitis/link.cfg.edited; carry your edits over");
  CHECK(Contents(path) == wanted);
  CHECK(fs::last_write_time(path / "host/runtime/job.cpp") == unchanged_since);
}

TEST_CASE("a folder with the user's file in the way is left as it was") {
  const std::string in_the_way = " is in the way, and Edgemill did not write it; move it, or choose another folder";
  const std::map<std::string, std::string> complaints{
      {"README.md", in_the_way},
      {"design.json",
       ": not valid JSON: parse error at line 1, …; so that file is not replaced: move it, or choose another folder"},
      {"rtl", in_the_way}};
  for (const auto& [name, complaint] : complaints) {
    const TemporaryDirectory folder;
    WriteFile(folder.Path() / name, "mine");
    CheckMessage(ErrorFrom([&] { api::WriteDesignFolder(SampleDesign(), folder.Path()); }), name + complaint);
    CHECK(Contents(folder.Path()) == std::map<std::string, std::string>{{name, "mine"}});
  }
}

TEST_CASE_FIXTURE(SampleFolder, "a design.json that is newer, or that lists a file elsewhere, is refused") {
  const auto error = [&] { return ErrorFrom([&] { api::WriteDesignFolder(SampleDesign(), path); }); };
  Replace(path / "design.json", "\"Makefile\"", "\"rtl/../../Makefile\"");
  CheckMessage(error(),
               "a folder/design.json: files[0]: the path leaves the folder; so that file is not replaced: move it, or "
               "choose another folder");
  Replace(path / "design.json", "\"version\": 1", "\"version\": 2");
  CheckMessage(error(),
               "a folder/design.json: this is version 2 of edgemill-design, and this Edgemill reads up to 1; upgrade "
               "Edgemill; so that file is not replaced: move it, or choose another folder");
}

TEST_CASE("arguments and readouts may fill the control port, but not exceed it") {
  ir::HostInterface host;
  host.arguments.resize((0x8000 - 0x10) / 4);
  host.readouts.resize(0x8000 / 4);
  const auto error = [&] { return ErrorFrom([&] { rtlgen::CheckRegisterSpace(host); }); };
  CHECK(error() == "no error");
  host.readouts.back().words = 2;
  CheckMessage(error(),
               "the program's parameters or results need 4 bytes more than the control registers hold; lower a list's "
               "capacity, or give the values as a vertex input");
  host.arguments.resize(host.arguments.size() + 2);
  CheckMessage(error(),
               "the program's parameters or results need 8 bytes more than the control registers hold; lower a list's "
               "capacity, or give the values as a vertex input");
}

TEST_CASE("a board whose names would break the scripts is refused") {
  rtlgen::Design design = SampleDesign();
  design.board.part = "two} words";
  const TemporaryDirectory folder;
  CheckMessage(ErrorFrom([&] { api::WriteDesignFolder(design, folder.Path()); }),
               "the board xcvu9p has a part or channel named 'two} words'; rename it with letters, digits and _-.:[]");
}

TEST_CASE_FIXTURE(SampleFolder,
                  "kernel.xml, the C header and the table agree with the registers that the driver uses") {
  const auto names = XmlValues(path / "kernel.xml", "//arg/@name");
  const auto offsets = XmlValues(path / "kernel.xml", "//arg/@offset");
  const auto ports = XmlValues(path / "kernel.xml", "//arg/@port");
  REQUIRE(names.size() == registers.arguments.size());
  CHECK(std::set(names.begin(), names.end()).size() == names.size());
  CHECK(std::ranges::count(names, "parameter_step_size_3") == 1);
  CHECK(XmlValues(path / "kernel.xml", "//port/@name") ==
        std::vector<std::string>{"s_axi_control", "m_axi_gmem0", "m_axi_gmem1"});
  for (size_t i = 0; i < names.size(); ++i) {
    const auto& [argument, offset, name] = registers.arguments[i];
    CHECK(std::stoul(offsets[i], nullptr, 16) == offset);
    CHECK(ports[i] == (argument.IsAddress() ? fmt::format("m_axi_gmem{}", argument.pipeline) : "s_axi_control"));
  }
  std::string program = "#include \"registers.h\"\n";
  const auto expect = [&](const auto& placed) {
    CHECK_CONTAINS(ReadFile(path / "registers.md"),
                   fmt::format("| {:#06x} | {} | `{}` |", placed.offset, 32 * placed.is.words, placed.identifier));
    std::string macro = "edgemill_a_sample_top_" + placed.identifier;
    std::ranges::transform(macro, macro.begin(), [](unsigned char c) { return std::toupper(c); });
    program += fmt::format("_Static_assert({}_OFFSET == {}, \"\");\n", macro, placed.offset);
  };
  std::ranges::for_each(registers.arguments, expect);
  std::ranges::for_each(registers.readouts, expect);
  WriteFile(path / "use.c", program);
  CHECK(RunCommand({{"gcc", "-std=c11", "-Wall", "-Werror", "-fsyntax-only", "use.c"}, path}).errors == "");
}

TEST_CASE("kernel.xml and the register map give the width of the target's ports") {
  for (const int bits : {256, 512}) {
    rtlgen::Design design = SampleDesign();
    design.dataflow.target.beat.bits = bits;
    const TemporaryDirectory folder;
    api::WriteDesignFolder(design, folder.Path());
    CHECK(XmlValues(folder.Path() / "kernel.xml", "//port[@mode='master']/@dataWidth") ==
          std::vector<std::string>(2, std::to_string(bits)));
    CHECK_CONTAINS(ReadFile(folder.Path() / "registers.md"), fmt::format("in one cycle: {} bytes", bits / 8));
  }
}

TEST_CASE_FIXTURE(SampleFolder, "the Tcl scripts run, and name the design's sources, ports, clock and dies") {
  const Completion packaging = Vivado("vitis/package.tcl");
  CHECK(packaging.errors == "");
  CHECK_CONTAINS(packaging.output, "associate_bus_interfaces -busif m_axi_gmem1 -clock ap_clk");
  CHECK_CONTAINS(packaging.output, "-kernel_name edgemill_a_sample_top");
  for (const auto& placed : registers.arguments) CHECK_CONTAINS(packaging.output, "add_register " + placed.identifier);
  const Completion timing = Vivado("vivado/out_of_context.tcl", "0.1");
  CHECK(timing.status == 0);
  CHECK_CONTAINS(timing.output, "create_clock -name ap_clk -period 6.667 ap_clk");
  CHECK_CONTAINS(timing.output, "-top edgemill_a_sample_top -part xcvu9p");
  for (const auto& [file, text] : SampleDesign().verilog.files) {
    for (const Completion* run : {&packaging, &timing}) CHECK_CONTAINS(run->output, "source " + file);
  }
  for (const ir::DataflowNode& node : SampleDesign().dataflow.nodes) {
    const size_t line = timing.output.find(fmt::format("USER_SLR_ASSIGNMENT SLR{}", node.die));
    REQUIRE(line != std::string::npos);
    CHECK_CONTAINS(timing.output.substr(line, timing.output.find('\n', line) - line), " " + node.name);
  }
  CHECK(Vivado("vivado/out_of_context.tcl", "-0.1").status == 1);
}

TEST_CASE_FIXTURE(SampleFolder, "the link configuration follows the board, and names a die only for a kernel on one") {
  const std::string unit = rtlgen::ComputeUnitName(SampleDesign().verilog);
  CHECK_CONTAINS(ReadFile(path / "vitis/link.cfg"), "nk=edgemill_a_sample_top:1:" + unit);
  CHECK_CONTAINS(ReadFile(path / "vitis/link.cfg"), "sp=" + unit + ".m_axi_gmem1:DDR[1]");
  REQUIRE(RunEdgemill({"compile", "bfs", "--preset", "fast", "-o", path}).status == 0);
  CHECK(ReadFile(path / "vitis/link.cfg").find("slr=") == std::string::npos);
  REQUIRE(CompileBfs(path, {"--board", "vcu118"}).status == 0);
  CHECK_CONTAINS(ReadFile(path / "vitis/link.cfg"), ".m_axi_gmem0:C1\nslr=");
  CHECK_CONTAINS(ReadFile(path / "vitis/link.cfg"), ":SLR2\n");
}

TEST_CASE("on HBM each master gets a range of pseudo-channels and their port, and the testbench serves them all") {
  const TemporaryDirectory folder;
  REQUIRE(CompileBfs(folder.Path(), {"--board", "u55c"}).status == 0);
  CHECK_CONTAINS(ReadFile(folder.Path() / "vitis/link.cfg"), ".m_axi_gmem0:HBM[0:31].0\nslr=");
  REQUIRE(
      CompileBfs(folder.Path(), {"--board", AwkwardHbmBoard(), "--tune", "engine=scheduled", "--tune", "masters=3",
                                 "--tune", "chip_vertices=16", "--tune", "tile_vertices=16", "--testbench", "kron:5"})
          .status == 0);
  for (const char* line : {"gmem0:HBM[0:10].0\n", "gmem1:HBM[11:21].11\n", "gmem2:HBM[22:31].22\n"})
    CHECK_CONTAINS(ReadFile(folder.Path() / "vitis/link.cfg"), line);
  CHECK(XmlValues(folder.Path() / "kernel.xml", "//arg[starts-with(@name, 'channel0_in_lines')]/@port") ==
        std::vector<std::string>{"m_axi_gmem1", "m_axi_gmem2"});
  const std::string dies = ReadFile(folder.Path() / "vivado/dies.xdc");
  CHECK(dies.find("m_axi_gmem2_ar_buffer") < dies.find("SLR2"));
  CHECK(dies.find("read_bridge2_gmem2_r_buffer") > dies.find("SLR2"));
  CHECK_CONTAINS(Make(folder.Path(), {"test"}).output, "PASS");
}

TEST_CASE_FIXTURE(SampleFolder, "linking for emulation also writes emconfig.json") {
  const auto commands = [&](const char* target) {
    return Make(path, {"-n", "xclbin", "PLATFORM=mine", target}).output;
  };
  CHECK_CONTAINS(commands("TARGET=hw_emu"), "emconfigutil --platform \"mine\" --od build");
  CHECK_CONTAINS(commands("TARGET=hw_emu"), "--output build/kernel.hw_emu.xclbin ");
  CHECK_CONTAINS(commands("TARGET=hw"), "--output build/kernel.xclbin ");
  CHECK(commands("TARGET=hw").find("emconfigutil") == std::string::npos);
  CHECK_CONTAINS(Make(path, {"emconfig"}).errors, "Give PLATFORM=NAME");
}

TEST_CASE("the kernel's and the compute unit's names fit an xclbin together, and long ones stay apart") {
  const auto name_of = [](const std::string& name) {
    const rtlgen::Sources verilog =
        rtlgen::CompileDesign(SampleDesign().source, {.schedule = {ir::Preset::kNarrow}, .name = name}).verilog;
    return verilog.top + ":" + rtlgen::ComputeUnitName(verilog);
  };
  const std::string longest(38, 'a');
  CHECK(name_of(longest).starts_with("edgemill_" + longest + "_top:"));
  for (const std::string& name : {longest, longest + "b", longest + longest}) CHECK(name_of(name).size() == 63);
  CHECK(name_of(longest + "b").substr(0, 51) != name_of(longest + "c").substr(0, 51));
}

TEST_CASE("the compute unit's name follows the hardware, not the comments") {
  const auto name = [](const char* text) { return rtlgen::ComputeUnitName({"top", {{"top.v", text}}}); };
  CHECK(name("wire a;  // mine.cpp:3\n") == name("wire a;  // mine.cpp:4\n"));
  CHECK(name("wire a;\n") != name("wire b;\n"));
}

TEST_CASE("the testbench checks vectors, edges' values and the high word of a scalar") {
  const TemporaryDirectory folder;
  const graphs::Graph graph = graphs::GraphFromEdges(3, {{0, 2}, {2, 1}, {1, 2}});
  api::WriteDesignFolder(EdgeSampleDesign(), folder.Path(),
                         {.testbench = api::MakeRunImage(EdgeSampleDesign(), graph, {})});
  CHECK_CONTAINS(Make(folder.Path(), {"test"}).output, "PASS");
  for (const char* subject : {"gap of the edge from 2 to 1", "pair.1 of vertex 2", "sum of vertex 1", "result_edges"}) {
    EditLine(folder.Path() / "testbench/expected.hex", subject,
             [](std::string hex) { return hex.replace(7, 1, hex[7] == '0' ? "7" : "0"); });
  }
  CHECK_CONTAINS(Make(folder.Path(), {"test"}).output, "FAIL: 4 of ");
}

TEST_CASE_FIXTURE(SampleFolder, "the testbench passes in Icarus, and fails on what is wrong") {
  std::string verdict;
  SUBCASE("a float within the tolerance") {
    AddToExpected("sum of vertex 3", 2);
    verdict = "PASS: 51 results agree, after … cycles and 0 iterations";
  }
  SUBCASE("a float beyond it, a wide integer and a scalar") {
    AddToExpected("sum of vertex 3", 20000);
    EditLine(path / "testbench/expected.hex", "wide of vertex 15",
             [](std::string hex) { return hex.replace(0, 1, "1"); });
    AddToExpected("result_total", -1);
    verdict = "FAIL: 3 of 51 results differ";
  }
  SUBCASE("an X") {
    MakeUnknown(path / "testbench/memory.hex", "channel1_input0");
    verdict = "FAIL: channel … writes an X to byte … of line … of memory.hex";
  }
  const Completion completion = Make(path, {"test"});
  const size_t start = std::min(completion.output.find("PASS"), completion.output.find("FAIL"));
  REQUIRE_MESSAGE(start != std::string::npos, completion.output);
  CheckMessage(FirstLines(completion.output.substr(start), 1), verdict);
  CHECK((completion.status == 0) == verdict.starts_with("PASS"));
}

TEST_CASE("modules and their files take the design's name, and comments and strings stay as they are") {
  const rtlgen::Sources renamed = rtlgen::WithOwnNames(
      {"edgemill_a_top",
       {{"rtl/edgemill_a_top.v", "module edgemill_a_top; em_fifo f(item_i);"},
        {"rtl/em_fifo.v", "// em_fifo\nmodule em_fifo; /* em_ram */ edgemill_process k(\"em_ram\"); // em_end"}}});
  CHECK(
      renamed.files ==
      rtlgen::Files{
          {"rtl/edgemill_a_top.v", "module edgemill_a_top; edgemill_a_em_fifo f(item_i);"},
          {"rtl/edgemill_a_em_fifo.v",
           "// em_fifo\nmodule edgemill_a_em_fifo; /* em_ram */ edgemill_a_kernel_process k(\"em_ram\"); // em_end"}});
  CHECK(rtlgen::OwnName("edgemill_a_top", "em_edge_process") !=
        rtlgen::OwnName("edgemill_a_edge_top", "edgemill_process"));
}

TEST_CASE_FIXTURE(SampleFolder, "two programs, and two schedules of one, share a project and each behaves as its own") {
  const fs::path project = temporary.Path();
  fs::rename(path, project / "a_sample");
  REQUIRE(CompileBfs(project / "bfs", {"--testbench", "grid:2"}).status == 0);
  REQUIRE(CompileBfs(project / "bfs_edge", {"--testbench", "grid:2", "--tune", "edge_lanes=3", "--name", "bfs-edge"})
              .status == 0);
  const std::vector<std::string> names{"a_sample", "bfs", "bfs_edge"};
  std::string list;
  std::string all = "module all;\n";
  for (const std::string& name : names) {
    std::istringstream files(ReadFile(project / name / "files.f") + ReadFile(project / name / "testbench/files.f"));
    for (std::string file; files >> file;) {
      CHECK_CONTAINS(file, "/edgemill_" + name + "_");
      list += fmt::format("{}/{}\n", name, file);
    }
    all += fmt::format("  edgemill_{0}_em_testbench {0} ();\n", name);
  }
  WriteFile(project / "all.v", all + "endmodule\n");
  WriteFile(project / "all.f", list + "all.v\n");
  const Completion lint =
      RunCommand({{"verilator", "--lint-only", "--timing", "-Werror-MODDUP", "--top-module", "all", "-f", "all.f"},
                  project,
                  "verilator"});
  CHECK_MESSAGE(lint.status == 0, lint.errors);
  for (const std::string& name : names) {
    RunTool({{"iverilog", "-g2005", "-s", "edgemill_" + name + "_em_testbench", "-o", name + "/shared", "-c", "all.f"},
             project,
             "iverilog"});
    CHECK_CONTAINS(RunTool({{"vvp", "-n", "shared"}, project / name, "iverilog"}), "PASS");
  }
}

TEST_CASE("a testbench serves a partitioned graph, whose state the design writes and reads back") {
  const TemporaryDirectory folder;
  REQUIRE(CompileBfs(folder.Path(), {"--tune", "chip_vertices=16", "--testbench", "kron:5"}).status == 0);
  CHECK_CONTAINS(ReadFile(folder.Path() / "testbench/arguments.hex"), "00000001  // partitioned");
  CHECK_CONTAINS(Make(folder.Path(), {"test"}).output, "PASS");
}

TEST_CASE("a scheduled design with two clocks is packaged with both, and its testbench passes beyond the chip") {
  const TemporaryDirectory folder;
  REQUIRE(CompileBfs(folder.Path(), {"--tune", "engine=scheduled", "--tune", "port_clock_mhz=300", "--tune",
                                     "chip_vertices=16", "--tune", "tile_vertices=16", "--testbench", "kron:5"})
              .status == 0);
  CHECK_CONTAINS(ReadFile(folder.Path() / "testbench/arguments.hex"), "00000001  // partitioned");
  CHECK_CONTAINS(Make(folder.Path(), {"test"}).output, "PASS");
  CHECK_CONTAINS(ReadFile(folder.Path() / "vitis/link.cfg"), "kernel_frequency=0:300|1:150\n");
  const auto vivado = [&](const char* script) {
    return RunTool(
        {{"tclsh", SourceRoot() / "tests/api/handover/vivado_stand_in.tcl", script, "0.1"}, folder.Path(), "tcl"});
  };
  const std::string packaging = vivado("vitis/package.tcl"), timing = vivado("vivado/out_of_context.tcl");
  for (const char* part : {"-busif m_axi_gmem0 -clock ap_clk ", "get_bus_interfaces ap_clk_2", "NUM_READ_OUTSTANDING",
                           "source vivado/crossings.xdc"})
    CHECK_CONTAINS(packaging, part);
  for (const char* part : {"-period 3.333 ap_clk\n", "-period 6.667 ap_clk_2\n", "set_max_delay -datapath_only 3.333"})
    CHECK_CONTAINS(timing, part);
}

TEST_CASE("a testbench takes the flags of a run") {
  const TemporaryDirectory folder;
  WriteFile(folder.Path() / "edges.txt", "a b\nc b\n");
  const std::vector<std::string> testbench{"--testbench", folder.Path() / "edges.txt", "--undirected", "--set"};
  const auto with = [&](std::vector<std::string> more) {
    more.insert(more.begin(), testbench.begin(), testbench.end());
    return CompileBfs(folder.Path(), more);
  };
  REQUIRE(with({"source=c"}).status == 0);
  CHECK_CONTAINS(ReadFile(folder.Path() / "testbench/expected.hex"), "00000002  // depth of vertex a");
  CHECK_CONTAINS(Make(folder.Path(), {"test"}).output, "PASS");
  CheckMessage(ComplaintIn(with({"source=c", "--max-iterations", "1"}).errors),
               "error: " + PlaceInShipped("bfs", "RepeatUntilStable") +
                   ": the loop does not end on this graph; raise --max-iterations if it should");
  CheckMessage(ComplaintIn(CompileBfs(folder.Path(), {"--set", "source=c"}).errors),
               "error: --set, --input and --max-iterations change no hardware; add --testbench or --image\n"
               "Run with --help for more information.");
}

}  // namespace
}  // namespace edgemill::test
