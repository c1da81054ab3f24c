// What the monitors make of a run that has stopped.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "sim/watch/monitors.h"

namespace edgemill::sim {

std::vector<const Monitors::Stream*> Monitors::StreamsAt(uint32_t node, bool outputs) const {
  std::vector<const Stream*> found;
  for (size_t index = 0; const ir::Link& link : wiring_.flow.links) {
    const rtlgen::TopNets::Link& nets = wiring_.nets.links[index++];
    const auto stream = streams_.find((outputs ? nets.source : nets.sink).valid);
    if ((outputs ? link.from : link.to).node == node && stream != streams_.end()) found.push_back(&stream->second);
  }
  return found;
}

// Stalls spread upstream, so a module whose own output waits is not the cause.
std::optional<Finding> Monitors::HoldsUp(uint32_t node) const {
  const auto waits = [](const Stream* stream) { return stream->WaitingSince().has_value(); };
  if (std::ranges::any_of(StreamsAt(node, true), waits)) return std::nullopt;
  std::vector<const Stream*> inputs = StreamsAt(node, false);
  std::erase_if(inputs, [](const Stream* stream) { return !stream->handshake; });
  const auto empty = std::ranges::find_if_not(inputs, waits);
  // Memory's streams are read ahead, so only an item that it has promised to pass on says much by itself.
  const Stream* refused = !inputs.empty() && empty == inputs.end() ? inputs.front() : nullptr;
  for (const Promise& promise : promises_) {
    if (promise.node != node) continue;
    if (waits(&promise.in)) refused = &promise.in;
    const auto [items, since] = promise.check.Owed();
    if (items == 0 || waits(&promise.in)) continue;
    return Accuse(node, &promise.out.link, since,
                  fmt::format("took an item, and has given nothing for it{}",
                              items == 1 ? "" : fmt::format(" or for the {} after it", items - 1)));
  }
  if (refused == nullptr) return std::nullopt;
  return Accuse(node, &refused->link, refused->WaitingSince().value(),
                "has not taken the item that has waited since then" +
                    (empty == inputs.end() ? "" : "; nothing comes to it on " + wiring_.NameOf((*empty)->link)));
}

uint64_t Monitors::LastMove() const {
  uint64_t end = 0;
  for (const auto& [valid, stream] : streams_)
    end = std::max({end, stream.last_move.value_or(0), stream.WaitingSince().value_or(0)});
  return end;
}

Finding Monitors::LastSignOf(uint32_t node) const {
  std::vector<std::string> flags;
  for (const ir::Wire& wire : wiring_.flow.wires) {
    if (wire.from.kind != ir::WireSource::Kind::kOutput || wire.from.at.node != node || wire.from.width > 1) continue;
    const std::string pin = wiring_.flow.At(wire.from.at).name + "_o";
    if (std::ranges::count(flags, pin) == 0) flags.push_back(pin);
  }
  const std::string also =
      flags.empty() ? "" : fmt::format("; if that is right, look at its {}", fmt::join(flags, ", "));
  const std::vector<const Stream*> outputs = StreamsAt(node, true);
  if (outputs.empty()) return Accuse(node, nullptr, LastMove(), "has set nothing moving since" + also);
  const Stream& quietest = *std::ranges::min(outputs, {}, &Stream::last_move);
  return Accuse(node, &quietest.link, quietest.last_move.value_or(LastMove()),
                (quietest.last_move ? "gave its last item there" : "has never given an item there") + also);
}

// A user's module is the first suspect, and then the first in the flow. Those after it may only be waiting for it.
std::optional<Finding> Monitors::ExplainHang() const {
  const std::vector<ir::DataflowNode>& nodes = wiring_.flow.nodes;
  std::vector<uint32_t> order(nodes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](uint32_t node) { return std::pair(nodes[node].number == 0, nodes[node].number); });
  std::vector<uint32_t> replaced = order;
  std::erase_if(replaced, [&](uint32_t node) { return wiring_.ReplacedIn(node).empty(); });
  for (const uint32_t node : replaced.empty() ? order : replaced) {
    if (std::optional<Finding> finding = HoldsUp(node)) return finding;
  }
  if (wiring_.design.replaced.empty()) return std::nullopt;
  if (replaced.size() == 1) return LastSignOf(replaced.front());
  Finding finding{.cycle = LastMove()};
  finding.text =
      fmt::format("no link has moved since cycle {}, and no one module is seen to hold up the rest", finding.cycle);
  constexpr size_t kMostSuspects = 4;
  replaced.resize(std::min(replaced.size(), kMostSuspects));
  for (const uint32_t node : replaced) finding.text += "; " + LastSignOf(node).text;
  return finding;
}

}  // namespace edgemill::sim
