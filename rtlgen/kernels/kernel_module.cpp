#include "rtlgen/kernels/kernel_module.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>

#include "edgemill/support/error.h"
#include "ir/cores/core_table.h"
#include "rtlgen/kernels/core_names.h"

namespace edgemill::rtlgen {
namespace {

using ir::Core;
using ir::CoreId;
using ir::CoreKind;

std::string ConstantLiteral(int width, ir::WideBits bits) {
  return fmt::format("{}'h{:x}", width, bits & ir::WideMask(width));
}

std::string MaskLiteral(const std::vector<bool>& mask) {
  std::string digits;
  for (const bool bit : mask) digits.insert(digits.begin(), bit ? '1' : '0');
  return fmt::format("{}'b{}", mask.size(), digits);
}

// Which bits of a signal are read.
struct Usage {
  std::string name;
  std::vector<bool> read;

  std::string Part(int low, int width) const {
    if (static_cast<size_t>(width) == read.size()) return name;
    return width == 1 ? fmt::format("{}[{}]", name, low) : fmt::format("{}[{}:{}]", name, low + width - 1, low);
  }
};

// A value as its readers write it: the bits of a signal from `low` up, or else an expression.
struct Reference {
  std::optional<size_t> signal;
  int low = 0;
  std::string expression;
};

// Every name but `unused` is a distinct stem and a suffix: _i and _o for ports, _d for a core's result, _q<delay> for
// a tap, and so on. No keyword ends in one of these.
class KernelWriter {
 public:
  explicit KernelWriter(const ir::TimedKernel& pipeline) : pipeline_(pipeline), names_(CoreNames(pipeline)) {}

  Module Write() && {
    module_.name = pipeline_.kernel.name;
    module_.comment =
        fmt::format("Takes an item on each enabled clock edge, and gives its results {} such edge{} later.",
                    pipeline_.latency, pipeline_.latency == 1 ? "" : "s");
    module_.enable = "enable_i";
    AddInputs();
    for (CoreId id = 0; id < pipeline_.cores.size(); ++id) {
      if (pipeline_.cores[id].kind != CoreKind::kInput) values_[{id, 0}] = AddCore(id);
      AddBuffer(id);
    }
    AddOutputs();
    GatherUnused();
    return std::move(module_);
  }

 private:
  Reference Track(const std::string& name, int width) {
    usages_.push_back({name, std::vector<bool>(width)});
    return {.signal = usages_.size() - 1};
  }

  Reference Declare(Signal signal) {
    module_.signals.push_back(std::move(signal));
    return Track(module_.signals.back().name, module_.signals.back().width);
  }

  std::string Read(const Reference& value, int width) {
    if (!value.signal) return value.expression;
    Usage& usage = usages_[*value.signal];
    std::fill_n(usage.read.begin() + value.low, width, true);
    return usage.Part(value.low, width);
  }

  std::string Read(ir::Tap tap) { return Read(values_.at({tap.core, tap.delay}), Width(tap)); }
  int Width(ir::Tap tap) const { return pipeline_.cores[tap.core].width; }

  std::string AddPort(PortDirection direction, std::string_view stem, int width) {
    std::string name = Identifier(stem) + (direction == PortDirection::kInput ? "_i" : "_o");
    if (std::ranges::find(module_.ports, name, &Port::name) != module_.ports.end()) {
      throw InternalError(fmt::format("kernel {} has two ports named {}", module_.name, name));
    }
    module_.ports.push_back({direction, name, width});
    return name;
  }

  void AddInputs() {
    AddPort(PortDirection::kInput, "clk", 1);
    AddPort(PortDirection::kInput, "enable", 1);
    std::vector<Reference> buses;
    for (const ir::KernelInput& input : pipeline_.kernel.inputs) {
      const int width = ir::BusWidth(input.fields);
      buses.push_back(Track(AddPort(PortDirection::kInput, input.name, width), width));
    }
    for (const ir::TimedPort& port : pipeline_.inputs) {
      const ir::KernelInput& input = pipeline_.kernel.inputs[port.bus];
      Reference field = buses[port.bus];
      for (size_t below = 0; below < port.field; ++below) field.low += input.fields[below].type.bits;
      const std::string comment = ToString(input.fields[port.field].type) + (input.held ? ", held" : "");
      const int width = Width(port.tap);
      values_[{port.tap.core, 0}] = Declare({names_[port.tap.core] + "_d", width, Read(field, width), comment});
    }
  }

  std::string SourceComment(const Core& core) const {
    const ir::SourceLine& where = pipeline_.kernel.expressions[core.origin].where;
    if (where.line == 0) return "";
    return ir::ToString({std::filesystem::path(where.file).filename(), where.line});
  }

  Reference AddCore(CoreId id) {
    const Core& core = pipeline_.cores[id];
    if (core.kind == CoreKind::kConstant) return {.expression = ConstantLiteral(core.width, core.immediate)};
    if (core.kind == CoreKind::kSlice) {
      Reference part = values_.at({core.operands[0].core, core.operands[0].delay});
      part.low += static_cast<int>(core.immediate);
      return part;
    }
    if (IsUnit(core.kind)) return AddUnit(id);
    const std::string expression = Expression(core);
    // Verilog cannot slice an expression.
    const auto slices = [&](CoreId reader) { return pipeline_.cores[reader].kind == CoreKind::kSlice; };
    if (IsWiring(core.kind) && std::ranges::none_of(core.readers, slices)) return {.expression = expression};
    return Declare({names_[id] + "_d", core.width, expression, SourceComment(core)});
  }

  std::string Expression(const Core& core) {
    std::array<std::string, 3> operands;
    for (size_t i = 0; i < core.operands.size(); ++i) operands[i] = Read(core.operands[i]);
    return fmt::format(fmt::runtime(Info(core.kind).verilog), operands[0], operands[1], operands[2], core.width);
  }

  Reference AddUnit(CoreId id) {
    const Core& core = pipeline_.cores[id];
    const ir::CoreInfo& info = Info(core.kind);
    const ir::CoreSize size = SizeOf(pipeline_.cores, core);
    Instance unit{.module = std::string(info.verilog), .name = names_[id] + "_unit", .comment = SourceComment(core)};
    for (const auto& [name, value] : info.parameters(size)) {
      unit.parameters.push_back({std::string(name), std::to_string(value)});
    }
    unit.parameters.push_back({"CUTS", MaskLiteral(core.cuts)});
    unit.connections = {{"clk_i", "clk_i"}, {"enable_i", "enable_i"}, {"a_i", Read(core.operands[0])}};
    if (core.operands.size() > 1) unit.connections.push_back({"b_i", Read(core.operands[1])});

    const std::string result = names_[id] + "_d";
    if (core.kind == CoreKind::kQuotient || core.kind == CoreKind::kRemainder) {
      const bool divides = core.kind == CoreKind::kQuotient;
      const std::string spare = names_[id] + "_spare";
      Declare({spare, divides ? size.last : size.first});
      unit.connections.push_back({"high_i", Literal(size.last, 0)});
      unit.connections.push_back({"quotient_o", divides ? result : spare});
      unit.connections.push_back({"remainder_o", divides ? spare : result});
    } else {
      unit.connections.push_back({"result_o", result});
    }
    module_.instances.push_back(std::move(unit));
    return Declare({result, core.width, "", SourceComment(core)});
  }

  void AddBuffer(CoreId id) {
    const Core& core = pipeline_.cores[id];
    int delay = 0;
    for (const int tap : core.buffer.taps) {
      while (delay < tap) {
        const int cells = tap - delay > ir::Buffer::kLongestRun ? tap - delay : 1;
        const std::string input = Read({id, delay});
        delay += cells;
        const std::string name = fmt::format("{}_q{}", names_[id], delay);
        if (cells == 1) {
          // A run of registers would otherwise become a shift-register LUT, whose output is late.
          values_[{id, delay}] =
              Declare({name, core.width, input, "", true,
                       delay > 1 || IsWiring(core.kind) ? Signal::Role::kKept : Signal::Role::kPlain});
          continue;
        }
        values_[{id, delay}] = Declare({name, core.width});
        module_.instances.push_back(
            {"em_delay",
             name + "_delay",
             {{"WIDTH", std::to_string(core.width)}, {"DEPTH", std::to_string(cells)}},
             {{"clk_i", "clk_i"}, {"enable_i", "enable_i"}, {"data_i", input}, {"data_o", name}}});
      }
    }
  }

  void AddOutputs() {
    std::vector<std::vector<std::string>> buses(pipeline_.kernel.outputs.size());
    for (const ir::TimedPort& port : pipeline_.outputs) buses[port.bus].push_back(Read(port.tap));
    for (size_t bus = 0; bus < buses.size(); ++bus) {
      const ir::KernelOutput& output = pipeline_.kernel.outputs[bus];
      if (buses[bus].empty()) buses[bus].push_back(Literal(1, 0));
      std::ranges::reverse(buses[bus]);
      module_.outputs.push_back(
          {AddPort(PortDirection::kOutput, output.name, ir::BusWidth(output.fields)), Concatenation(buses[bus])});
    }
  }

  void GatherUnused() {
    std::vector<std::string> parts{"1'b0"};
    if (module_.instances.empty() && std::ranges::none_of(module_.signals, &Signal::is_register)) {
      parts.insert(parts.end(), {"clk_i", "enable_i"});
    }
    for (const Usage& usage : usages_) {
      const auto begin = usage.read.begin();
      const auto end = usage.read.end();
      for (auto from = std::find(begin, end, false); from != end;) {
        const auto to = std::find(from, end, true);
        parts.push_back(usage.Part(static_cast<int>(from - begin), static_cast<int>(to - from)));
        from = std::find(to, end, false);
      }
    }
    if (parts.size() > 1) module_.signals.push_back({"unused", 1, "&" + Concatenation(parts)});
  }

  static std::string Concatenation(const std::vector<std::string>& parts) {
    if (parts.size() == 1) return parts[0];
    const std::string line = fmt::format("{{{}}}", fmt::join(parts, ", "));
    return line.size() <= 90 ? line : fmt::format("{{\n    {}\n  }}", fmt::join(parts, ",\n    "));
  }

  const ir::TimedKernel& pipeline_;
  std::vector<std::string> names_;
  Module module_;
  std::vector<Usage> usages_;
  std::map<std::pair<CoreId, int>, Reference> values_;  // By core and delay.
};

}  // namespace

Module KernelModule(const ir::TimedKernel& pipeline) { return KernelWriter(pipeline).Write(); }

}  // namespace edgemill::rtlgen
