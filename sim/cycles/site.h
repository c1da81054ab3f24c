#pragma once

#include <optional>

#include "host/driver.h"
#include "sim/cycles/datapath/datapath.h"
#include "sim/cycles/memory.h"

namespace edgemill::sim::cycles {

// What a part of an engine did in a cycle, or waited for; nothing if it has no work.
using Doing = std::optional<host::Cause>;

struct Packet {
  const host::Beats* lists = nullptr;  // Null for the token that follows an engine's last.
  uint64_t number = 0;
  const ir::Bits* value = nullptr;  // The listed vertex's fields.
  bool closes = false;
};

// What the engines send to one of them. Each member has a part for each sender.
struct Inbox {
  explicit Inbox(uint32_t engines) : released(engines), filled(engines), packets(engines), credits(engines) {}

  Barrier released, filled;
  std::vector<Delayed<Packet>> packets;
  std::vector<Delayed<Pulse>> credits;
};

// What the parts of one engine share.
struct Site {
  const Setting& setting;
  const uint32_t engine;
  Sources& sources;
  target::MemoryTiming& timing;
  std::vector<Inbox>& inboxes;

  const Launch& launch = setting.launch;
  const ir::LatencyFacts& latencies = setting.facts.latencies[engine];
  Counts counts;
  Memory memory{setting, engine, timing, counts};
  Datapath datapath{setting, engine, sources};

  // Between the line sequencer and the drain.
  Delayed<Pulse> landed;
  bool lines_are_low = false, drain_yields = false;  // The second is the first, a cycle later.
  std::array<Cycle, 2> buffer_is_free{};
};

}  // namespace edgemill::sim::cycles
