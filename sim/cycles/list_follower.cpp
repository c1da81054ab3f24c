#include "sim/cycles/list_follower.h"

namespace edgemill::sim::cycles {
namespace {

// In cycles: from the start to the first listed vertex; from a packet's unpacking to its queue's head, but for the way
// between the engines; and from there to the gate.
constexpr Cycle kUntilListed = 4, kUntilQueued = 4, kUntilGate = 2;
// The merge's register and the gate's buffer.
constexpr size_t kMergedPackets = 3;
constexpr uint32_t kNoEntry = ir::Mask(ir::kEntryBits);

}  // namespace

ListFollower::ListFollower(Site& site)
    : site_(site),
      format_{site.setting.geometry.vertex_lanes, site.setting.geometry.engines,
              site.setting.design.host.list_weight_bits},
      bundle_packets_(std::max(1, site.setting.beat.bits / format_.Bits())),
      bundle_beats_(std::max(1, format_.Bits() / site.setting.beat.bits)),
      address_(site.setting.buffers.Address(Setting::kLists, 0, site.engine)),
      lists_(site.setting.buffers.At(address_)),
      credits_(format_.engines, site.setting.queues.credits),
      recent_(format_.vertex_lanes) {}

void ListFollower::Start(Cycle pulse) {
  lists_from_ = pulse + kUntilListed;
  done_at_ = kNever;
  lane_ = row_ = 0;
  last_value_ = nullptr;
}

// Each stage comes before the one that feeds it, and so sees only what that did in earlier cycles.
Doing ListFollower::Tick(Cycle now) {
  const bool passes = merged_.Has(now) && Pass(now, merged_.Front());
  if (passes) merged_.Pop();
  Merge(now);
  Send(now);
  Ask(now);
  return passes ? host::Cause::kLists : done_at_ == kNever ? host::Cause::kListWaits : Doing();
}

// The list is given a lane at a time, with an empty cycle after each.
void ListFollower::Ask(Cycle now) {
  Bursts& bursts = site_.memory.Of(ir::Stream::kLists).bursts;
  if (asking_ && bursts.IsDone()) bursts.Start(now, *std::exchange(asking_, std::nullopt));
  if (now < lists_from_) return;
  if (lane_ < format_.vertex_lanes && row_ == site_.datapath.vertex_lanes.List(lane_).size())
    return void((++lane_, row_ = 0));
  if (asking_ || awaited_.Size() >= site_.setting.queues.awaited_lists) return;
  if (lane_ == format_.vertex_lanes) {
    awaited_.Push(now + 2, {nullptr, 0, format_.engines});
    lists_from_ = kNever;
    return;
  }
  const auto& [first, count, value] = site_.datapath.vertex_lanes.List(lane_)[row_++];
  const uint32_t bundle = first / bundle_packets_;
  asking_ = {address_ + uint64_t{bundle} * bundle_beats_ * site_.setting.beat.Bytes(),
             (CeilDivide(first + count, bundle_packets_) - bundle) * bundle_beats_};
  awaited_.Push(now + 2, {value.data(), first, first + count});
}

void ListFollower::Send(Cycle now) {
  for (uint32_t other = 0; other < format_.engines; ++other) {
    for (auto& pulses = site_.inboxes[site_.engine].credits[other]; pulses.Has(now); pulses.Pop()) ++credits_[other];
  }
  if (!sending_ && awaited_.Has(now)) sending_ = awaited_.Pop();
  if (!sending_) return;
  auto& [value, next, end] = *sending_;
  auto engine = static_cast<uint32_t>(next);
  if (value != nullptr) {
    Reader& reader = site_.memory.Of(ir::Stream::kLists);
    if (beats_held_ < bundle_beats_ && reader.stored > 0) reader.TakeBeat(), ++beats_held_;
    if (beats_held_ < bundle_beats_) return;
    engine = static_cast<uint32_t>(
        lists_.Get(next * format_.Bits() + format_.EngineBit(), format_.WeightBit() - format_.EngineBit()));
  }
  if (credits_[engine] == 0) return;
  --credits_[engine];
  const bool closes = next + 1 == end;
  site_.inboxes[engine].packets[site_.engine].Push(now + kUntilQueued + site_.latencies.to[engine].packets,
                                                   {value != nullptr ? &lists_ : nullptr, next, value, closes});
  if (++next % bundle_packets_ == 0 || closes) beats_held_ = 0;
  if (closes) sending_.reset();
}

// A credit passes a register at either end. The reader's buffer lets it unpack a cycle before it needs one.
void ListFollower::Merge(Cycle now) {
  std::vector<Delayed<Packet>>& queues = site_.inboxes[site_.engine].packets;
  for (uint32_t tried = 1; tried <= format_.engines && merged_.Size() < kMergedPackets; ++tried) {
    const uint32_t sender = (turn_ + tried) % format_.engines;
    if (!queues[sender].Has(now)) continue;
    turn_ = sender;
    const Packet packet = queues[sender].Pop();
    site_.inboxes[sender].credits[site_.engine].Push(now + 1 + site_.latencies.to[sender].credits);
    if (packet.lists != nullptr || ++tokens_ % format_.engines == 0) merged_.Push(now + kUntilGate, packet);
    return;
  }
}

// Whether a term for this slot that passed before a cycle is still on its way into the accumulator.
bool ListFollower::Meets(Cycle now, uint32_t lane, uint32_t step, Cycle before) const {
  return std::ranges::any_of(recent_[lane], [&](const Recent& term) {
    return term.step == step && term.passed < before && now < term.passed + site_.setting.design.host.hazard;
  });
}

bool ListFollower::Pass(Cycle now, const Packet& packet) {
  const Launch& launch = site_.launch;
  if (packet.lists == nullptr) {
    site_.datapath.edge_lanes.Land();
    done_at_ = now + site_.latencies.gate_to_done + (launch.gathers ? site_.latencies.list_total : 0);
    return true;
  }
  const bool deposits = !launch.gathers || packet.closes;
  const bool is_alike = launch.merges && last_value_ != nullptr &&
                        std::equal(packet.value, packet.value + site_.sources.fields, last_value_);
  const uint64_t first_bit = packet.number * format_.Bits();
  const auto entry = [&](uint32_t lane) {
    const auto step =
        static_cast<uint32_t>(packet.lists->Get(first_bit + lane * ir::kEntryBits, ir::kEntryBits)) ^ kNoEntry;
    return launch.gathers || step - launch.window < site_.setting.geometry.WindowSteps() ? step : kNoEntry;
  };
  for (uint32_t lane = 0; deposits && lane < format_.vertex_lanes; ++lane) {
    if (Meets(now, lane, entry(lane), is_alike ? alike_since_ : kNever)) return false;
  }
  if (!is_alike) alike_since_ = now;
  last_value_ = packet.value;

  for (uint32_t lane = 0; lane < format_.vertex_lanes; ++lane) {
    const uint32_t step = entry(lane);
    if (step == kNoEntry || (deposits && Meets(now, lane, step, kNever))) continue;
    const ir::Bits weight =
        format_.weight_bits == 0
            ? 0
            : packet.lists->Get(first_bit + format_.WeightBit() + lane * format_.weight_bits, format_.weight_bits);
    const uint32_t number = step * format_.vertex_lanes + lane;
    if (!deposits) {
      site_.datapath.edge_lanes.Gather(number, packet.value, weight);
    } else {
      launch.gathers ? site_.datapath.edge_lanes.CloseGather(number)
                     : site_.datapath.edge_lanes.Push(number, packet.value, weight);
      site_.datapath.vertex_lanes.Mark(step);
      if (recent_[lane].size() == site_.setting.design.host.hazard) recent_[lane].pop_front();
      recent_[lane].push_back({now, step});
    }
  }
  if (site_.latencies.looks_up) ++site_.counts.lookups;
  return true;
}

}  // namespace edgemill::sim::cycles
