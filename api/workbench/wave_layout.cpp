#include "api/workbench/wave_layout.h"

#include <fmt/core.h>

#include <cmath>
#include <fstream>
#include <functional>

#include "rtlgen/netlist/netlist.h"
#include "support/files.h"

namespace edgemill::api {
namespace {

constexpr std::string_view kFirstLine = "[*] Written by Edgemill, which replaces it with each trace.";
constexpr std::string_view kScope = "TOP.em_harness.";
constexpr uint64_t kCyclesShown = 20;

// GTKWave's flags for the lines that follow.
constexpr std::string_view kBinary = "@28\n", kHexadecimal = "@22\n", kDecimal = "@24\n";
constexpr std::string_view kOpenGroup = "@800200\n", kOpenGroupEnd = "@1000200\n";
constexpr std::string_view kClosedGroup = "@c00200\n", kClosedGroupEnd = "@1401200\n";

std::string NetName(const std::string& net, int width) {
  return fmt::format("{}accelerator.{}{}", kScope, net, width == 1 ? "" : fmt::format("[{}:0]", width - 1));
}

class WaveLayout {
 public:
  WaveLayout(const sim::Wiring& wiring, const std::optional<Fault>& fault) : wiring_(wiring), fault_(fault) {}

  std::string Signals() && {
    text_ += fmt::format("{}{}cycle[63:0]\n", kDecimal, kScope);
    AddNet(flow_.schedule.HasPortClock() ? "ap_clk_2" : "ap_clk", 1);
    const uint32_t controller = wiring_.NodesOf(Name(ir::Module::kController)).front();
    AddNet(wiring_.OutputAt(controller, "start").front(), 1);
    const uint32_t update = flow_.schedule.IsScheduled()
                                ? wiring_.NodesOf(Name(ir::Stage::kSlotUpdate)).at(fault_ ? fault_->channel : 0)
                                : wiring_.NodesOf(Name(ir::Module::kVertexUpdate)).front();
    if (fault_ && fault_->value) AddUpdates(update);
    for (const bool is_open : {true, false}) {
      for (size_t link = 0; link < flow_.links.size(); ++link) {
        if (IsOpen(flow_.links[link], update) == is_open) AddLink(link, is_open);
      }
    }
    return std::move(text_);
  }

 private:
  // The links of whatever is accused or replaced, or else those into the update.
  bool IsOpen(const ir::Link& link, uint32_t update) const {
    const auto matters = [&](uint32_t index) {
      const ir::DataflowNode& node = flow_.nodes[index];
      if (fault_ && !fault_->instance.empty()) return node.name == fault_->instance;
      return node.pipeline == flow_.nodes[update].pipeline && wiring_.ReplacementOf(node.module) != nullptr;
    };
    return matters(link.from.node) || matters(link.to.node) ||
           (link.to.node == update && (!fault_ || fault_->instance.empty()));
  }

  void AddNet(const std::string& net, int width) {
    text_ += fmt::format("{}{}\n", width == 1 ? kBinary : kHexadecimal, NetName(net, width));
  }

  // GTKWave counts a net's bits from the highest.
  void AddSlice(const std::string& name, const std::string& net, int width, int low, int bits) {
    text_ += fmt::format("{}#{{{}}}", kHexadecimal, name);
    for (int bit = low + bits - 1; bit >= low; --bit)
      text_ += fmt::format(" ({}){}", width - 1 - bit, NetName(net, width));
    text_ += "\n";
  }

  void Group(const std::string& title, bool is_open, const std::function<void()>& fill) {
    text_ += fmt::format("{}-{}\n", is_open ? kOpenGroup : kClosedGroup, title);
    fill();
    text_ += fmt::format("{}-{}\n", is_open ? kOpenGroupEnd : kClosedGroupEnd, title);
  }

  // The wrong property under its own name, as each lane of the update gives it.
  void AddUpdates(uint32_t update) {
    for (const ir::TaskFacts& task : flow_.run.tasks) {
      for (const ir::WrittenProperty& written : task.writes) {
        const ir::Property& property = flow_.program.properties[written.property];
        if (property.name != fault_->value->name) continue;
        const sim::Wiring::Stream stream = wiring_.StreamAt(update, written.is_state ? "state" : "value");
        const size_t index = stream.IndexOf(written.is_state ? "states" : "values");
        const ir::RecordField& field = stream.payload.fields[index];
        return Group("updates", true, [&] {
          AddNet(stream.nets.valid, 1);
          for (int lane = 0; lane < field.count && field.Width() > 1; ++lane) {
            AddSlice(fmt::format("{}_lane{}", rtlgen::Identifier(property.name), lane), stream.nets.fields[index],
                     field.Width(), lane * field.bits + written.offset, property.type.bits);
          }
        });
      }
    }
  }

  void AddLink(size_t link, bool is_open) {
    const rtlgen::StreamNets& nets = wiring_.nets.links[link].source;
    const ir::Record& fields = flow_.At(flow_.links[link].from).payload.fields;
    Group(wiring_.NameOf(flow_.links[link]), is_open, [&] {
      AddNet(nets.valid, 1);
      if (!nets.ready.empty()) AddNet(nets.ready, 1);
      for (size_t index = 0; index < fields.size(); ++index) AddNet(nets.fields[index], fields[index].Width());
    });
  }

  const sim::Wiring& wiring_;
  const std::optional<Fault>& fault_;
  const ir::Dataflow& flow_ = wiring_.flow;
  std::string text_;
};

}  // namespace

std::filesystem::path LayoutFileOf(const std::filesystem::path& trace) {
  const bool is_file = !trace.empty() && (!exists(trace) || is_regular_file(trace));
  if (!is_file) return {};
  std::filesystem::path layout = trace;
  return trace.extension() == ".gtkw" ? layout += ".gtkw" : layout.replace_extension(".gtkw");
}

bool WriteWaveLayout(const sim::Wiring& wiring, const sim::SimulationOptions& simulation,
                     const std::optional<Fault>& fault) {
  const std::filesystem::path file = LayoutFileOf(simulation.trace_file);
  if (file.empty()) return true;
  if (std::string line; exists(file) && (!std::getline(std::ifstream(file), line) || line != kFirstLine)) return false;

  const auto [first, last] = simulation.traced;
  const bool is_marked = fault && fault->cycles.last >= first && fault->cycles.last <= last;
  const uint64_t marked = is_marked ? fault->cycles.last : first;
  const uint64_t left = std::max(first, marked - std::min(marked, kCyclesShown * 3 / 4));
  const auto time = [&](uint64_t cycle) { return sim::StartOfCyclePs(cycle, simulation); };
  const double period_ps = 1e6 / simulation.clock_mhz;
  // The zoom is the logarithm of the time that 200 pixels span.
  WriteFile(file,
            fmt::format("{}\n[timestart] {}\n[size] 1600 900\n*{:.2f} {} -1\n[sst_expanded] 0\n[signals_width] 600\n{}",
                        kFirstLine, time(left), -std::log2(period_ps * kCyclesShown / 4.7),
                        time(marked) + static_cast<uint64_t>(period_ps / 4), WaveLayout(wiring, fault).Signals()));
  return true;
}

}  // namespace edgemill::api
