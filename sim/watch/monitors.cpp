#include "sim/watch/monitors.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "host/runtime/device.h"

namespace edgemill::sim {
namespace {

int64_t SettingOf(const ir::DataflowNode& node, std::string_view name) {
  return name.empty() ? 0 : std::ranges::find(node.settings, name, &ir::Setting::name)->number;
}

}  // namespace

Monitors::Monitors(const Wiring& wiring, Analyser& analyser, Ends ends)
    : wiring_(wiring), analyser_(analyser), ends_(ends) {
  const ir::Dataflow& flow = wiring.flow;
  for (size_t link = 0; link < flow.links.size(); ++link) {
    StreamOf(link, true);
    if (flow.At(flow.links[link].to).payload.stalls) StreamOf(link, false);
  }
  // An edited top module may join the same nets in other ways.
  if (wiring.ReplacementOf("top") == nullptr) {
    for (uint32_t node = 0; node < flow.nodes.size(); ++node) {
      for (const rtlgen::Passage& passage : rtlgen::PassagesOf(flow.nodes[node].module)) AddPassage(node, passage);
    }
    for (const uint32_t node : wiring.NodesOf(Name(ir::Module::kBankScheduler))) AddBanks(node);
  }
  for (size_t link = 0; link < flow.links.size(); ++link) Listen(StreamOf(link, true));
  for (auto& [valid, stream] : streams_) Listen(stream);

  Tap rest(analyser);
  rest.Add(wiring.OutputAt(wiring.NodesOf(Name(ir::Module::kController)).front(), "engine_reset").front());
  rest.Listen(model::Trigger::kRest, [this](uint64_t, const uint32_t*) {
    for (auto& [valid, stream] : streams_) {
      if (stream.handshake) stream.handshake->Forget();
    }
    for (Promise& promise : promises_) promise.check.Forget();
  });
}

const ProbedField& Monitors::Stream::Field(size_t index) {
  const ir::RecordField& field = port.payload.fields[index];
  if (!fields.contains(index))
    fields[index] = {field.name, field.bits, field.count, tap.Add(port.nets.fields[index], field.Width())};
  return fields.at(index);
}

Monitors::Stream& Monitors::StreamOf(size_t link, bool at_source) {
  const ir::Link& of = wiring_.flow.links[link];
  const rtlgen::StreamNets& nets = at_source ? wiring_.nets.links[link].source : wiring_.nets.links[link].sink;
  const auto [found, is_new] =
      streams_.try_emplace(nets.valid, Stream{{wiring_.flow.At(of.from).payload, nets}, of, at_source, Tap(analyser_)});
  Stream& stream = found->second;
  if (!is_new) return stream;
  stream.tap.Add(nets.valid);
  if (!nets.ready.empty()) AddHandshake(stream);
  return stream;
}

void Monitors::AddHandshake(Stream& stream) {
  const ir::Dataflow& flow = wiring_.flow;
  stream.tap.Add(stream.port.nets.ready);
  std::vector<ProbedField> fields;
  for (size_t index = 0; index < stream.port.payload.fields.size(); ++index) {
    if (!stream.is_at_source ||
        !rtlgen::MayChange(flow.nodes[stream.link.from.node].module, stream.port.payload.fields[index].name))
      fields.push_back(stream.Field(index));
  }
  std::vector<Probe> excuses;
  for (size_t index = 0; stream.is_at_source && index < flow.wires.size(); ++index) {
    const ir::Wire& wire = flow.wires[index];
    if (wire.to.node == stream.link.from.node && wire.from.IsFromNode() &&
        std::ranges::count(rtlgen::kDropInputs, flow.At(wire.to).name) > 0)
      excuses.push_back(stream.tap.Add(wiring_.nets.wires[index]));
  }
  if (rtlgen::MayWithdraw(flow.nodes[stream.link.from.node].module))
    excuses.push_back(stream.tap.Add(stream.port.nets.valid));
  stream.handshake.emplace(std::move(fields), std::move(excuses), stream.tap.Words());
}

// What passes between two of the user's own modules is theirs to define.
bool Monitors::IsTheUsersOwn(const ir::Link& link) const {
  const auto is_replaced = [&](uint32_t node) {
    return wiring_.ReplacementOf(wiring_.flow.nodes[node].module) != nullptr;
  };
  return is_replaced(link.from.node) && is_replaced(link.to.node);
}

void Monitors::AddPassage(uint32_t node, const rtlgen::Passage& passage) {
  Stream& in = StreamOf(wiring_.LinkAt(wiring_.Find(node, passage.in).value()).value(), false);
  Stream& out = StreamOf(wiring_.LinkAt(wiring_.Find(node, passage.out).value()).value(), true);
  if (IsTheUsersOwn(in.link) || IsTheUsersOwn(out.link)) return;
  PassageCheck::Side taken, given;
  for (const std::string_view field : passage.keeps) {
    taken.kept.push_back(in.Field(field));
    given.kept.push_back(out.Field(field));
  }
  if (passage.lanes)
    std::tie(taken.marks, given.marks) = std::pair(in.Field(passage.lanes->taken), out.Field(passage.lanes->given));
  std::optional<uint64_t> latency;
  if (passage.latency)
    latency = passage.latency->cycles + SettingOf(wiring_.flow.nodes[node], passage.latency->parameter);
  Promise& promise = promises_.emplace_back(node, in, out, PassageCheck(taken, given, latency));
  const auto report = [this, &promise](uint64_t cycle, const Complaint& complaint) {
    if (complaint) Raise(Accuse(promise.node, &promise.out.link, cycle, *complaint));
  };
  in.on_move.emplace_back(
      [=, &promise](uint64_t cycle, const uint32_t* sample) { report(cycle, promise.check.Take(cycle, sample)); });
  out.on_move.emplace_back(
      [=, &promise](uint64_t cycle, const uint32_t* sample) { report(cycle, promise.check.Give(cycle, sample)); });
  out.causes.push_back(&in);
}

void Monitors::AddBanks(uint32_t node) {
  Stream& out = StreamOf(wiring_.LinkAt(wiring_.Find(node, "out").value()).value(), true);
  if (IsTheUsersOwn(out.link)) return;
  BankCheck banks{out.Field("slots"), out.Field("granted").probe, out.Field("leads").probe,
                  static_cast<int>(SettingOf(wiring_.flow.nodes[node], "BANK_BITS"))};
  out.on_move.emplace_back([this, node, &out, banks](uint64_t cycle, const uint32_t* sample) mutable {
    if (const Complaint complaint = banks.See(sample)) Raise(Accuse(node, &out.link, cycle, *complaint));
  });
}

void Monitors::Listen(Stream& stream) {
  if (std::exchange(stream.is_listening, true)) return;
  for (Stream* cause : stream.causes) Listen(*cause);
  const auto see = [this, &stream](uint64_t cycle, const uint32_t* sample) {
    if (breach_) return;
    if (stream.handshake) {
      if (const Complaint complaint = stream.handshake->See(cycle, sample)) {
        const std::string link = wiring_.NameOf(stream.link);
        Raise(stream.is_at_source ? Accuse(stream.link.from.node, &stream.link, cycle, *complaint)
                                  : Finding{"buffer", link, cycle,
                                            fmt::format("cycle {}, link {}: its buffer {}", cycle, link, *complaint)});
      }
      if (sample[0] == 0 || sample[1] == 0) return;
    }
    stream.last_move = cycle;
    for (const auto& check : stream.on_move) check(cycle, sample);
  };
  stream.tap.Listen(stream.handshake ? model::Trigger::kHandshake : model::Trigger::kHigh, see);
}

std::string Monitors::Title(uint32_t node) const {
  const ir::DataflowNode& of = wiring_.flow.nodes[node];
  std::vector<std::string> files;
  for (const rtlgen::Replacement* it : wiring_.ReplacedIn(node))
    files.push_back(it->module == of.module ? it->file : fmt::format("whose {} is {}", it->module, it->file));
  return files.empty() ? of.name : fmt::format("{} ({})", of.name, fmt::join(files, ", "));
}

Finding Monitors::Accuse(uint32_t node, const ir::Link* link, uint64_t cycle, const std::string& complaint) const {
  const ir::DataflowNode& accused = wiring_.flow.nodes[node];
  const std::string where = link == nullptr ? "" : wiring_.NameOf(*link);
  std::string text =
      fmt::format("cycle {}{}{}: {} {}", cycle, where.empty() ? "" : ", link ", where, Title(node), complaint);
  std::vector<std::string> suspects;
  for (const uint32_t other : wiring_.NeighborsOf(node)) {
    if (wiring_.ReplacedIn(node).empty() && !wiring_.ReplacedIn(other).empty()) suspects.push_back(Title(other));
  }
  if (!suspects.empty())
    text += fmt::format("; the likely cause is {}, to which it is joined", fmt::join(suspects, " or "));
  return {accused.name, where, cycle, text, wiring_.ReplacementOf(accused.module) != nullptr};
}

void Monitors::Raise(const Finding& finding) {
  if (breach_) return;
  breach_ = finding;
  if (ends_ == Ends::kAnyBreach || finding.is_replaced) throw host::DeviceFault(finding.text);
}

}  // namespace edgemill::sim
