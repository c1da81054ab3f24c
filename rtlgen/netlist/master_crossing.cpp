#include "rtlgen/netlist/master_crossing.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "ir/dataflow/dataflow.h"
#include "rtlgen/modules/costs.h"

namespace edgemill::rtlgen {
namespace {

struct AxiChannel {
  AxiSignal valid, ready;
  std::vector<AxiSignal> payload;
  int width = 0;

  std::string_view Name() const { return valid.name.substr(0, valid.name.find("valid")); }
};

// Each is listed as its valid, its ready and its payload.
std::vector<AxiChannel> ChannelsOf(const std::vector<AxiSignal>& signals) {
  std::vector<AxiChannel> channels;
  for (size_t i = 0; i < signals.size(); ++i) {
    if (signals[i].name.ends_with("valid")) {
      channels.push_back({signals[i], signals[i + 1]});
      ++i;
    } else if (!signals[i].always) {
      channels.back().payload.push_back(signals[i]);
      channels.back().width += signals[i].width;
    }
  }
  return channels;
}

// No shallower one would take fewer LUTs.
constexpr uint32_t kLeastDepth = 32;

Resources BufferCost(const AxiChannel& channel, uint32_t depth) {
  return Costs::Fifo(channel.width, depth) + Costs::Logic(10, 7);
}

}  // namespace

std::vector<Instance> MasterCrossing::AddTo(Module& top, DieCrossings& crossings, const std::vector<AxiSignal>& signals,
                                            std::set<std::string>& unread) const {
  for (const AxiSignal& signal : signals) {
    top.signals.push_back({NearNet(signal), signal.width});
    if (!signal.always) continue;
    top.outputs.push_back({fmt::format("{}_{}", far, signal.name), Literal(signal.width, *signal.always)});
    unread.insert(NearNet(signal));
  }
  const uint32_t registers = ir::Dataflow::RegistersBetween(near_die, far_die);
  const uint32_t depth = std::max(kLeastDepth, std::bit_ceil(2 * registers + 6));
  std::vector<Instance> buffers;
  for (const AxiChannel& channel : ChannelsOf(signals)) {
    const bool goes_out = channel.valid.from_master;
    const auto sent = [&](const AxiSignal& signal) { return fmt::format("{}_{}", goes_out ? near : far, signal.name); };
    const auto landed = [&](const AxiSignal& signal) {
      return fmt::format("{}_{}", goes_out ? far : near, signal.name);
    };
    const std::string name = fmt::format("{}_{}", goes_out ? far : near, channel.Name());
    const auto cross = [&](const char* what, int width, std::string value, bool with_items = true) {
      const auto [from, to] = with_items == goes_out ? std::pair(near_die, far_die) : std::pair(far_die, near_die);
      return crossings.Lead({.name = name + what, .width = width, .value = std::move(value), .clock = kPortClock}, from,
                            to);
    };
    std::vector<std::string> from, to;
    for (const AxiSignal& signal : channel.payload) {
      from.push_back(fmt::format("{}_{}", goes_out ? first_near : far, signal.name));
      to.push_back(landed(signal));
      if (from.back() != sent(signal)) unread.insert(sent(signal));
    }
    const std::string has_room = top.signals.emplace_back(name + "_has_room").name;
    top.outputs.push_back({sent(channel.ready), cross("_room", 1, has_room, /*with_items=*/false)});
    buffers.push_back(
        {.module = "em_landing_buffer",
         .name = name + "_buffer",
         .parameters = {{"WIDTH", std::to_string(channel.width)},
                        {"REGISTERS", std::to_string(registers)},
                        {"DEPTH", std::to_string(depth)}},
         .connections = {{"clk_i", kPortClock},
                         {"reset_i", "!ap_rst_n"},
                         {"in_valid_i", cross("_sent", 1, sent(channel.valid) + " && " + sent(channel.ready))},
                         {"in_data_i", cross("_item", channel.width, Concatenate(from)), channel.width},
                         {"has_room_o", has_room},
                         {"out_valid_o", landed(channel.valid)},
                         {"out_ready_i", landed(channel.ready)},
                         {"out_data_o", Concatenate(to), channel.width}},
         .cost = BufferCost(channel, depth)});
  }
  return buffers;
}

Resources LandingCost(const std::vector<AxiSignal>& signals, bool at_pins) {
  Resources cost;
  for (const AxiChannel& channel : ChannelsOf(signals)) {
    if (channel.valid.from_master == at_pins) cost += BufferCost(channel, kLeastDepth);
  }
  return cost;
}

}  // namespace edgemill::rtlgen
