#include "api/handover/testbench.h"

#include <fmt/format.h>

#include <algorithm>

#include "rtlgen/netlist/axi_ports.h"
#include "rtlgen/netlist/netlist.h"
#include "rtlgen/netlist/template_library.h"
#include "support/files.h"
#include "support/installation.h"

namespace edgemill::api {
namespace {

using Kind = host::Job::Argument::Kind;

// A file for $readmemh, whose layout the template that reads it describes.
struct HexFile {
  std::string text;
  uint64_t lines = 0;

  void Add(std::string_view digits, std::string comment = "") {
    std::ranges::replace_if(
        comment, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
    text += fmt::format("{}{}{}\n", digits, comment.empty() ? "" : "  // ", comment);
    ++lines;
  }
};

class TestbenchBuilder {
 public:
  TestbenchBuilder(const rtlgen::Design& design, const host::RunImage& image) : design_(design), image_(image) {}

  rtlgen::Files Build() && {
    for (const host::Job::Argument& argument : image_.job.arguments) AddArgument(argument);
    // Verilog has no empty arrays.
    memory_.Add("0", "unused");
    buffers_.Add("0", "unused");
    for (const host::Job::Readout& readout : image_.job.readouts) {
      if (readout.use == host::Job::Readout::Use::kWork)
        progress_.Add(fmt::format("{:04x}", readout.place.offset), readout.place.name);
    }
    AddChecks();
    rtlgen::Sources verilog{design_.verilog.top, {{"em_testbench.v", PrintVerilog(Top())}}};
    for (const char* name : {"em_test_host.v", "em_test_memory.v"})
      verilog.files[name] = ReadFile(ThisInstallation().data / "templates/testbench" / name);
    rtlgen::Files files = WithOwnNames(verilog).files;
    std::string list;
    for (const auto& [name, text] : files) list += "testbench/" + name + "\n";
    files.insert({{"files.f", list},
                  {"arguments.hex", arguments_.text},
                  {"buffers.hex", buffers_.text},
                  {"checks.hex", checks_.text},
                  {"expected.hex", expected_.text},
                  {"memory.hex", memory_.text},
                  {"progress.hex", progress_.text}});
    return files;
  }

 private:
  void AddArgument(const host::Job::Argument& argument) {
    const uint64_t value = argument.kind == Kind::kNumber ? argument.number : AddBuffer(argument);
    for (int word = 0; word < argument.place.words; ++word) {
      arguments_.Add(
          fmt::format("{:04x}_{:08x}", argument.place.offset + 4 * word, static_cast<uint32_t>(value >> 32 * word)),
          argument.place.name);
    }
  }

  // Returns its address.
  uint64_t AddBuffer(const host::Job::Argument& argument) {
    const uint64_t beats = argument.buffer.size() / beat_.Words();
    buffers_.Add(fmt::format("{:02x}_{:08x}_{:08x}", argument.channel, memory_.lines, beats), argument.place.name);
    for (uint64_t beat = 0; beat < beats; ++beat) {
      const std::span<const uint32_t> words = argument.buffer.subspan(beat * beat_.Words(), beat_.Words());
      memory_.Add(argument.kind != Kind::kInputBuffer
                      ? std::string(beat_.bits / 4, 'x')
                      : fmt::format("{:08x}", fmt::join(words.rbegin(), words.rend(), "_")),
                  beat == 0 ? argument.place.name : "");
    }
    return buffers_.lines << 32;
  }

  void AddCheck(const host::Check& check, bool in_registers, int bits, const std::string& subject) {
    checks_.Add(fmt::format("{:d}_{:02x}_{:08x}_{:08x}_{:016x}_{:016x}", in_registers, bits, check.low_word,
                            check.high_word, check.below, check.above));
    expected_.Add(fmt::format("{:0{}x}", check.expected, bits > 32 ? 16 : 8), subject);
  }

  void AddChecks() {
    for (const host::Output& property : image_.properties) {
      for (size_t vertex = 0; vertex < property.checks.size(); ++vertex)
        AddCheck(property.checks[vertex], false, property.type.bits, image_.DescribeVertexValue(property, vertex));
    }
    for (const host::Output& property : image_.edge_properties) {
      for (size_t edge = 0; edge < property.checks.size(); ++edge)
        AddCheck(property.checks[edge], false, property.type.bits, image_.DescribeEdgeValue(property, edge));
    }
    for (const host::Output& scalar : image_.scalars) {
      host::Check check = scalar.checks.front();
      const host::Job::Register& place = image_.job.readouts[check.low_word].place;
      check.low_word = place.offset;
      check.high_word = place.offset + 4;
      AddCheck(check, true, scalar.type.bits, scalar.name);
    }
  }

  std::string OffsetOf(host::Job::Readout::Use use) const {
    return rtlgen::Literal(16, std::ranges::find(image_.job.readouts, use, &host::Job::Readout::use)->place.offset);
  }

  // Joins the design's ports to one port of a model, which takes their signals side by side.
  static void Join(rtlgen::Module& top, rtlgen::Instance& design, const std::vector<std::string>& ports,
                   rtlgen::Instance& model, std::span<const rtlgen::AxiSignal> signals, bool model_is_master) {
    for (const rtlgen::AxiSignal& signal : signals) {
      std::vector<std::string> nets;
      for (const std::string& port : ports) {
        nets.push_back(fmt::format("{}_{}", port, signal.name));
        top.signals.push_back({nets.back(), signal.width});
        design.connections.push_back({nets.back(), nets.back()});
      }
      model.connections.push_back({fmt::format("{}_{}", signal.name, signal.from_master == model_is_master ? 'o' : 'i'),
                                   fmt::format("{{{}}}", fmt::join(nets.rbegin(), nets.rend(), ", "))});
    }
  }

  rtlgen::Module Top() const {
    using std::to_string;
    const uint32_t channels = design_.dataflow.schedule.AllMasters();
    rtlgen::Module top{"em_testbench", "Runs the design once and checks it. Simulate from the folder above this one."};
    top.signals = {{"clk"}, {"engine_clk"}, {"reset_n"}, {"irq"}, {"peek_index", 32}, {"peek_word", 32}};
    rtlgen::Instance design{
        design_.verilog.top, "kernel", {}, {{"ap_clk", "clk"}, {"ap_rst_n", "reset_n"}, {"interrupt", "irq"}}};
    if (design_.dataflow.schedule.HasPortClock()) design.connections.push_back({rtlgen::kEngineClock, "engine_clk"});
    rtlgen::Instance host{"em_test_host",
                          "host",
                          {{"ARGUMENTS", to_string(arguments_.lines)},
                           {"COUNTERS", to_string(progress_.lines)},
                           {"CHECKS", to_string(checks_.lines)},
                           {"CYCLES_OFFSET", OffsetOf(host::Job::Readout::Use::kCycles)},
                           {"ITERATIONS_OFFSET", OffsetOf(host::Job::Readout::Use::kIterations)}},
                          {{"clk_o", "clk"},
                           {"engine_clk_o", "engine_clk"},
                           {"reset_n_o", "reset_n"},
                           {"interrupt_i", "irq"},
                           {"peek_index_o", "peek_index"},
                           {"peek_word_i", "peek_word"}}};
    rtlgen::Instance memory{
        "em_test_memory",
        "memory",
        {{"CHANNELS", to_string(channels)},
         {"BEAT_BITS", to_string(beat_.bits)},
         {"BUFFERS", to_string(buffers_.lines)},
         {"BEATS", to_string(memory_.lines)}},
        {{"clk_i", "clk"}, {"reset_n_i", "reset_n"}, {"peek_index_i", "peek_index"}, {"peek_word_o", "peek_word"}}};
    std::vector<std::string> memory_ports;
    for (uint32_t channel = 0; channel < channels; ++channel) memory_ports.push_back(rtlgen::MemoryPort(channel));
    Join(top, design, {rtlgen::kControlPort}, host, rtlgen::AxiLite(), true);
    Join(top, design, memory_ports, memory, rtlgen::AxiRead(beat_), false);
    Join(top, design, memory_ports, memory, rtlgen::AxiWrite(beat_), false);
    top.instances = {host, design, memory};
    return top;
  }

  const rtlgen::Design& design_;
  const host::RunImage& image_;
  const target::Beat beat_ = design_.dataflow.target.beat;
  HexFile arguments_;
  HexFile buffers_;
  HexFile checks_;
  HexFile expected_;
  HexFile memory_;
  HexFile progress_;
};

}  // namespace

rtlgen::Files TestbenchFiles(const rtlgen::Design& design, const host::RunImage& image) {
  return TestbenchBuilder(design, image).Build();
}

}  // namespace edgemill::api
