#pragma once

#include "sim/cycles/site.h"

namespace edgemill::sim::cycles {

// The modules that a listed vertex's edges pass, from em_vertex_list to em_packet_gate.
class ListFollower {
 public:
  explicit ListFollower(Site& site);

  void Start(Cycle pulse);
  // Only while lists are followed or sent.
  Doing Tick(Cycle now);
  bool IsDone(Cycle now) const { return done_at_ <= now; }
  // It may be done with what it receives while its last tokens still wait for credit.
  bool IsSending() const { return sending_.has_value(); }

 private:
  // What is left of a list, or of the tokens.
  struct Awaited {
    const ir::Bits* value = nullptr;
    uint64_t next = 0, end = 0;
  };

  // A term that has passed the gate.
  struct Recent {
    Cycle passed;
    uint32_t step;
  };

  void Ask(Cycle now);
  void Send(Cycle now);
  void Merge(Cycle now);
  bool Pass(Cycle now, const Packet& packet);
  bool Meets(Cycle now, uint32_t lane, uint32_t step, Cycle before) const;

  Site& site_;
  const ir::PacketFormat format_;
  const uint32_t bundle_packets_, bundle_beats_;  // A bundle is a beat of packets, or the beats of one packet.
  const uint64_t address_;
  const host::Beats& lists_;

  Cycle lists_from_ = kNever, done_at_ = kNever;
  uint32_t lane_ = 0, row_ = 0;
  std::optional<Range> asking_;
  Delayed<Awaited> awaited_;
  std::optional<Awaited> sending_;
  uint32_t beats_held_ = 0;
  std::vector<uint32_t> credits_;  // By engine.

  uint32_t turn_ = 0, tokens_ = 0;
  Delayed<Packet> merged_;
  std::vector<std::deque<Recent>> recent_;  // By lane.
  const ir::Bits* last_value_ = nullptr;
  Cycle alike_since_ = 0;  // Every packet from then on had that value.
};

}  // namespace edgemill::sim::cycles
