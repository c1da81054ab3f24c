#pragma once

#include "rtlgen/modules/control.h"
#include "rtlgen/modules/memory.h"

namespace edgemill::rtlgen {

// Joins two ports of a stream, with more registers than `depth` if the borders between their dies need them.
inline void LinkPorts(ir::Dataflow& design, StreamOut from, StreamIn to, uint32_t depth = 0) {
  design.links.push_back({from, to, std::max(depth, design.CrossingRegisters(from.node, to.node))});
}

inline void LinkReaders(ir::Dataflow& design, const MemoryController& memory) {
  for (const MemoryReader& reader : memory.readers) {
    for (size_t stream = 0; stream < reader.queues.size(); ++stream) {
      LinkPorts(design, reader.requests, memory.request);
      LinkPorts(design, memory.beats, reader.beats);
    }
  }
}

// The fewest registers on what joins one channel's modules to another's or to the controller: one at each end.
inline uint32_t ChannelRegisters(const ir::Schedule& schedule) { return schedule.channels > 1 ? 2 : 0; }

// The controller of a design that is being wired. It is added after every channel's modules.
struct Assembly {
  Site site;
  Controller controller = site.Add<Controller>();

  // A wire between dies gets its registers whether or not they are asked for.
  void Drive(Input to, const Output& from, uint32_t registers = 0) const {
    if (from.kind != Output::Kind::kZero)
      registers = std::max(registers,
                           site.design.CrossingRegisters(from.IsFromNode() ? from.at.node : controller.node, to.node));
    site.design.wires.push_back({from, to, registers});
  }
};

// What the host's counters watch of one channel.
struct Watched {
  const MemoryController& memory;
  StreamOut updates;
  Output edges, beats_written;
  std::optional<Output> line_beats;  // Those that do not pass the memory controller.
  std::optional<Output> list_edges;  // Those of thin sweeps.
  std::vector<Output> other_masters_beats;
  std::optional<Output> tally_steps;  // It may take many between two beats.
};

// Adds the counters and the control port through which the host reads them, and lists the design's readouts.
ControlPort AddControlPort(const Assembly& assembly, const std::vector<Watched>& channels);

}  // namespace edgemill::rtlgen
