#include "sim/board/build/parts.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <sstream>

#include "rtlgen/netlist/verilog_text.h"
#include "rtlgen/replace/instances.h"

namespace edgemill::sim {
namespace {

using rtlgen::Binding, rtlgen::Instance, rtlgen::PortDirection, rtlgen::Sources;

// A part costs a little time in every simulated cycle, so what is quick to build stays in the root.
constexpr double kLeastPartCells = 4000;

// Edgemill's generated comments hold no directive, and its generated modules no string.
std::string WithoutComments(const std::string& verilog) {
  std::string text;
  std::istringstream lines(verilog);
  for (std::string line; std::getline(lines, line);) text += line.substr(0, line.find("//")) + "\n";
  return text;
}

class Cutter {
 public:
  explicit Cutter(const rtlgen::Design& design) : design_(design) {}

  Parts Cut() const {
    if (!instances_.IsAsGenerated()) return {WithLineMarks(design_.verilog, design_.replaced)};
    Parts cut;
    rtlgen::Module root = instances_.Top();
    root.instances.clear();
    for (const Instance& instance : instances_.Top().instances) {
      if (!IsPart(instance)) {
        root.instances.push_back(instance);
        continue;
      }
      const rtlgen::Module alone = rtlgen::Instances::Alone(instance);
      cut.parts.push_back({SourcesOf(alone), {alone.ports.begin() + 1, alone.ports.end()}, instance.name});
      for (const Binding& pin : std::span(instance.connections).subspan(1)) {
        const std::string port = instance.name + "_" + pin.name;
        root.ports.push_back({IsOutput(pin) ? PortDirection::kInput : PortDirection::kOutput, port, pin.width});
        root.outputs.push_back(IsOutput(pin) ? Binding{pin.value, port} : Binding{port, pin.value});
      }
    }
    cut.root = SourcesOf(root);
    return cut;
  }

 private:
  bool IsKernel(const std::string& path) const { return path.starts_with("rtl/" + prefix_ + "kernel_"); }

  bool IsPart(const Instance& instance) const {
    const auto is_clock = [](const Binding& pin) { return pin.name.ends_with("clk_i"); };
    const Binding& first = instance.connections.front();
    if (std::ranges::count_if(instance.connections, is_clock) != 1 || !is_clock(first) ||
        first.value != instances_.Top().clock)
      return false;
    // A replaced cell may be in nearly every instance.
    const auto is_itself = [&](const rtlgen::Replacement* it) {
      return instance.module == prefix_ + "em_" + it->module;
    };
    return instance.cost.lut + instance.cost.ff >= kLeastPartCells ||
           std::ranges::any_of(instances_.FilesOf(instance), [&](const std::string& path) { return IsKernel(path); }) ||
           std::ranges::any_of(instances_.ReplacedIn(instance), is_itself);
  }

  Sources SourcesOf(const rtlgen::Module& top) const {
    const auto nameless = [&](std::string_view word) {
      return word.starts_with(prefix_) ? fmt::format("edgemill_any_{}", word.substr(prefix_.size()))
                                       : std::string(word);
    };
    Sources sources{nameless(top.name)};
    for (const auto& [path, text] : WithLineMarks(instances_.With(top), design_.replaced).files) {
      const std::string file = std::filesystem::path(path).filename();
      const bool is_users = std::ranges::count(design_.replaced, path, &rtlgen::Replacement::path) > 0;
      const bool is_generated = file == top.name + ".v" || (IsKernel(path) && !is_users);
      sources.files[std::filesystem::path(path).replace_filename(nameless(file))] =
          rtlgen::ReplaceWords(is_generated ? WithoutComments(text) : text, nameless);
    }
    return sources;
  }

  const rtlgen::Design& design_;
  const rtlgen::Instances instances_{design_};
  const std::string prefix_ = design_.verilog.top.substr(0, design_.verilog.top.rfind('_') + 1);
};

}  // namespace

Parts CutIntoParts(const rtlgen::Design& design) { return Cutter(design).Cut(); }

// Verilator copies the name into C++ strings and formats.
std::string MarkedName(const rtlgen::Replacement& replacement) {
  std::string name = replacement.file;
  const auto is_unsafe = [](unsigned char c) {
    return (c >= 128 || std::isalnum(c) == 0) && std::string_view("_-./+").find(c) == std::string_view::npos;
  };
  std::ranges::replace_if(name, is_unsafe, '_');
  return name;
}

Sources WithLineMarks(Sources sources, const std::vector<rtlgen::Replacement>& replaced) {
  for (const rtlgen::Replacement& replacement : replaced) {
    if (const auto file = sources.files.find(replacement.path); file != sources.files.end())
      file->second.insert(0, fmt::format("`line 1 \"{}\" 0\n", MarkedName(replacement)));
  }
  return sources;
}

}  // namespace edgemill::sim
