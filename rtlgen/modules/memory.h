// The modules that face memory in both engines, and those that lead their ports to the ports' own clock.
#pragma once

#include "rtlgen/modules/description.h"

namespace edgemill::rtlgen {

// Streams from memory: who asks for them, who takes their beats, and the queue that each needs.
struct MemoryReader {
  struct Queue {
    uint32_t depth;
    Costs::BeatBits used = Costs::BeatBits().set();
  };

  StreamOut requests;
  StreamIn beats;
  std::vector<Queue> queues;
};

struct MemoryController : Description {
  std::vector<MemoryReader> readers;
  uint32_t master = 0;  // Of the engine's. The first one's controller is the numbered module.

  std::vector<MemoryReader::Queue> Queues() const {
    std::vector<MemoryReader::Queue> all;
    for (const MemoryReader& reader : readers) std::ranges::copy(reader.queues, std::back_inserter(all));
    return all;
  }

  ir::Setting Depths() const {
    ir::Setting depths{"DEPTHS"};
    for (const auto& queue : Queues()) depths.packed.push_back({16, queue.depth});
    return depths;
  }

  Resources Cost() const {
    Resources total = Fifo(Log2(streams), 64) + Multiplexer(66, streams) + Registers(beat.bits + 78);
    for (const auto& queue : Queues()) total += BeatFifo(queue.depth, queue.used) + Logic(40, 16);
    return total;
  }

  int streams = static_cast<int>(Queues().size());
  Kind kind = master > 0                 ? Kind("memory_controller")
              : w.schedule.IsScheduled() ? Kind(ir::Stage::kMemoryController)
                                         : Kind(ir::Module::kMemoryController);
  Settings parameters{{"STREAMS", streams}, w.burst, w.beat_bits, Depths()};
  Input clk = Clock(), reset = In("reset"), axi = MemoryPin(kAxiRead, "m_axi", {master});
  Input bus_reset = In("bus_reset"), flush = In("flush");
  Output idle = Out("idle"), error = Out("error"), received = Out("received"), held_back = Out("held_back");
  StreamIn request = Takes("request", w.request, streams);
  StreamOut beats = Gives("beat", w.beat, streams);
  Resources cost = Cost();
};

struct Bridge : Description {
  uint32_t master = 0;  // Of the engine's, if it leads to memory.

  // Its ports of one kind: `inner` for the module that would otherwise have the pins, and `outer` for the pins.
  Input Between(ir::Port::Kind kind, const char* inner, const char* outer) {
    Pin(kind, inner, /*stands_in=*/true);
    return Pin(kind, outer);
  }
  Input BeforeMaster(ir::Port::Kind kind) {
    MemoryPin(kind, "s_axi", {master}, /*stands_in=*/true);
    return MemoryPin(kind, "m_axi", {master});
  }

  Input clk = Clock(), port_clk = Pin(kPortClock, "port_clk"), port_reset = Pin(kPortReset, "port_reset_n");
};

struct ReadBridge : Bridge {
  static constexpr uint32_t kAddresses = 8, kBeats = 32;

  Kind kind = "read_bridge";
  Settings parameters{{"ADDRESSES", kAddresses}, {"BEATS", kBeats}, w.beat_bits};
  Input bus_reset = In("bus_reset"), axi = BeforeMaster(kAxiRead);
  Input direct = In("direct"), direct_burst = In("direct_burst", 72);
  Output direct_taken = Out("direct_taken"), direct_arrived = Out("direct_arrived"),
         direct_failed = Out("direct_failed");
  Output port_valid = Out("port_valid"), port_data = Out("port_data", beat.bits);
  Resources cost =
      CrossingFifo(73, kAddresses) + CrossingFifo(beat.bits + 4, kBeats) + Fifo(1, 64) + Logic(90, beat.bits + 8);
};

struct WriteBridge : Bridge {
  Kind kind = "write_bridge";
  Settings parameters{w.beat_bits};
  Input bus_reset = In("bus_reset"), axi = BeforeMaster(kAxiWrite);
  Resources cost = CrossingFifo(77, 4) + CrossingFifo(beat.bits + beat.Bytes() + 1, 16) + CrossingFifo(2, 4);
};

struct HostBridge : Bridge {
  Kind kind = "host_bridge";
  Settings parameters{};
  Input reset = In("reset"), axi = Between(kAxiLite, "m_axi", "s_axi");
  Input interrupt = Between(kInterrupt, "engine_interrupt", "interrupt");
  Resources cost = 2 * CrossingFifo(16, 4) + 2 * CrossingFifo(36, 4) + CrossingFifo(2, 4);
};

}  // namespace edgemill::rtlgen
