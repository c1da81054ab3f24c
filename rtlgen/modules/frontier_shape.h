#pragma once

#include "rtlgen/modules/scheduled_shape.h"

namespace edgemill::rtlgen {

struct FrontierShape : ScheduledShape {
  const Size entry_bits{"ENTRY_BITS", ir::kEntryBits};
  const Size window_steps{"WINDOW_STEPS", static_cast<int>(geometry.WindowSteps())};
  const Size credits{"CREDITS", 32};  // Enough to cover the way to the farthest engine and back.

  // Fields that pass through several modules.
  const ir::RecordField entries = OfVertex("entries", entry_bits), entry_steps = OfVertex("steps", entry_bits);
  const ir::RecordField entry_weights = OfVertex("weights", edge_bits), in_use = OfVertex("present");
  const ir::RecordField value{"value", value_bits}, deposits{"deposits"}, ends{"ends"};

  const ir::Payload marks{"marks", {{"marks", 64}, {"number", 16}, {"last"}}};
  const ir::Payload visit{"visit", {step, {"last"}}};
  const ir::Payload listed{"listed", {{"first", first_bits}, {"count", count_bits}, value, ends}};
  const ir::Payload packet{"packet", {entries, entry_weights, value, closes, ends}};

  const ir::Payload sent{"sent",
                         {{"engine", std::max(1, Costs::Log2(pipelines))}, entries, entry_weights, value, closes, ends},
                         kNeverStalls};
  const ir::Payload edges{"edges",
                          {entry_steps, in_use, deposits, ends, entry_weights, OfVertex("neighbors", value_bits),
                           OfVertex("owns", value_bits)},
                          kNeverStalls};
  const ir::Payload offers{"offers", {entry_steps, in_use, deposits, ends, OfVertex("terms", term_bits)}, kNeverStalls};
  const ir::Payload touched{"touched", {entry_steps, in_use}, kNeverStalls};

  const int packet_width = Width(packet.fields), target_width = Width(touched.fields) + 2;
};

struct FrontierModule : DescriptionIn<FrontierShape> {
  using enum KernelRole;
};

}  // namespace edgemill::rtlgen
