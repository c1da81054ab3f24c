#pragma once

#include "ir/dataflow/masters.h"
#include "sim/cycles/buffers.h"
#include "sim/cycles/clocks.h"
#include "sim/cycles/launch.h"

namespace edgemill::sim::cycles {

// What every part of the model may read. Only the launch changes, between sweeps.
struct Setting {
  using enum ir::Argument::Role;

  const ir::Dataflow& design;
  const target::Board& board;
  const Buffers buffers;
  const Clocks clocks;
  Launch launch;

  const ir::EngineFacts& facts = *design.facts;
  const ir::QueueFacts& queues = facts.queues;
  const ir::Geometry geometry{design.schedule};
  const target::Beat beat = design.target.beat;
  const ir::Masters masters{design.schedule, beat};
  const bool is_partitioned = buffers.Size(kPartitioned) != 0;
  const bool has_frontier = !design.host.lists.empty();
  // Of each engine.
  const uint32_t steps =
      static_cast<uint32_t>(uint64_t{buffers.Size(kWordBeats)} * beat.bits / geometry.StepBits(design.host.word_bits));
  const uint32_t slots = steps * geometry.vertex_lanes;
  const uint32_t granule_shift = has_frontier ? buffers.Size(kGranuleShift) : 0;

  // Of the words, the variables and the constants: a bit for each that the sweep reads from memory, or writes to it.
  uint32_t Reads() const { return (is_partitioned ? launch.reads_state << 1 : 0) | (launch.loads ? 1 : 0); }
  uint32_t Writes() const {
    return (is_partitioned ? launch.writes_state << 1 : 0) |
           (launch.saves || (is_partitioned && launch.writes_cache) ? 1 : 0);
  }
};

}  // namespace edgemill::sim::cycles
