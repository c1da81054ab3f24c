#include "rtlgen/netlist/netlist.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

namespace edgemill::rtlgen {
namespace {

std::string Range(int width) { return width == 1 ? "" : fmt::format("[{}:0] ", width - 1); }

// Tools obey a comment that opens with their name, so one that might is put in brackets.
std::string Comment(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' || c > '~' || c == '\\' || c == '`'; }, '?');
  std::string lower = text;
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  lower.erase(0, lower.find_first_not_of(' '));
  for (const char* tool : {"verilator", "synopsys", "synthesis", "pragma", "cadence", "ambit"}) {
    if (lower.starts_with(tool)) return "// (" + text + ")";
  }
  return "// " + text;
}

std::string Bindings(const std::vector<Binding>& bindings) {
  std::vector<std::string> lines;
  for (const Binding& binding : bindings) lines.push_back(fmt::format("    .{}({})", binding.name, binding.value));
  return fmt::format("(\n{}\n  )", fmt::join(lines, ",\n"));
}

std::string Declaration(const Signal& signal) {
  static constexpr std::array kAttributes{"", "(* keep *) ",
                                          R"((* keep, shreg_extract = "no", user_sll_reg = "true" *) )",
                                          R"((* keep, async_reg = "true" *) )"};
  const bool assigned = !signal.is_register && !signal.value.empty();
  return fmt::format("  {}{} {}{}{};{}\n", kAttributes.at(static_cast<size_t>(signal.role)),
                     signal.is_register ? "reg " : "wire", Range(signal.width), signal.name,
                     assigned ? " = " + signal.value : "",
                     signal.comment.empty() ? "" : "  " + Comment(signal.comment));
}

std::string RegisterUpdates(const Module& module) {
  std::map<std::string, std::string> by_clock;
  for (const Signal& signal : module.signals) {
    if (signal.is_register)
      by_clock[signal.clock.empty() ? module.clock : signal.clock] +=
          fmt::format("    {} <= {};\n", signal.name, signal.value);
  }
  const std::string condition = module.enable.empty() ? "" : fmt::format("if ({}) ", module.enable);
  std::string text;
  for (const auto& [clock, updates] : by_clock)
    text += fmt::format("\n  always @(posedge {}) {}begin\n{}  end\n", clock, condition, updates);
  return text;
}

}  // namespace

std::string Literal(int width, ir::Bits bits) { return fmt::format("{}'h{:x}", width, bits & ir::Mask(width)); }

std::string Concatenate(std::vector<std::string> from_bit_zero) {
  if (from_bit_zero.size() == 1) return from_bit_zero.front();
  std::ranges::reverse(from_bit_zero);
  return fmt::format("{{{}}}", fmt::join(from_bit_zero, from_bit_zero.size() > 4 ? ",\n      " : ", "));
}

std::string Registered(Module& module, Signal first, uint32_t registers) {
  const std::string name = first.name;
  first.is_register = true;
  for (uint32_t stage = 1; stage <= registers; ++stage) {
    first.name = fmt::format("{}_q{}", name, stage);
    first.value = module.signals.emplace_back(first).name;
  }
  return first.value;
}

std::string Identifier(std::string_view text) {
  std::string identifier;
  for (const unsigned char c : text) {
    if (c < 128 && std::isalnum(c) != 0) {
      identifier += static_cast<char>(c);
    } else if (!identifier.empty() && identifier.back() != '_') {
      identifier += '_';
    }
  }
  if (identifier.ends_with('_')) identifier.pop_back();
  return identifier.empty() || std::isdigit(identifier.front()) != 0 ? "n" + identifier : identifier;
}

std::string Claim(const std::string& stem, std::set<std::string>& taken) {
  std::string name = stem;
  for (int count = 2; !taken.insert(name).second; ++count) name = fmt::format("{}_{}", stem, count);
  return name;
}

std::string PrintVerilog(const Module& module) {
  std::vector<std::string> ports;
  for (const Port& port : module.ports) {
    const char* direction = port.direction == PortDirection::kInput ? "input " : "output";
    ports.push_back(fmt::format("  {} wire {}{}", direction, Range(port.width), port.name));
    // Vitis fixes this name, which Verilator warns of because some C++ compilers reserve it.
    if (port.name == "interrupt") {
      ports.back() =
          fmt::format("  /* verilator lint_off {0} */\n{1} /* verilator lint_on {0} */", "SYMRSVDWORD", ports.back());
    }
  }
  std::string text =
      fmt::format("{}\nmodule {} (\n{}\n);\n", Comment(module.comment), module.name, fmt::join(ports, ",\n"));
  for (const Signal& signal : module.signals) text += Declaration(signal);
  text += RegisterUpdates(module);
  for (const Instance& instance : module.instances) {
    text += instance.comment.empty() ? "\n" : fmt::format("\n  {}\n", Comment(instance.comment));
    const std::string parameters = instance.parameters.empty() ? "" : " #" + Bindings(instance.parameters);
    text += fmt::format("  {}{} {} {};\n", instance.module, parameters, instance.name, Bindings(instance.connections));
  }
  if (!module.outputs.empty()) text += "\n";
  for (const Binding& output : module.outputs) text += fmt::format("  assign {} = {};\n", output.name, output.value);
  return text + "endmodule\n";
}

}  // namespace edgemill::rtlgen
