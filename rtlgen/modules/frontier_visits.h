// The modules that choose the slots which a thin sweep updates.
#pragma once

#include "rtlgen/modules/frontier_shape.h"

namespace edgemill::rtlgen {

struct Marks : FrontierModule {
  Kind kind = "marks";
  Settings parameters{w.vertices, {"MARKS", ir::kMarks}, w.entry_bits, w.window_steps};
  Input clk = Clock(), reset = In("reset"), steps = In("steps", 32), shift = In("shift", 4), start = In("start");
  Input thin = In("thin"), resumes = In("resumes"), window = In("window", 32);
  StreamIn updated = Takes("updated", w.updated), touched = Takes("touched", w.touched);
  StreamOut word = Gives("word", w.marks);
  Resources cost = w.vertices * (Resources{.bram36 = 1} + Logic(80, 16)) + Logic(580, 380);
};

struct Walk : FrontierModule {
  // The drain's, and those of the readers of variables and constants and the writers of words and variables.
  static constexpr int kUsers = 5;
  static constexpr uint32_t kVisits = 32;

  Kind kind = "walk";
  Settings parameters{{"USERS", kUsers}, {"VISITS", kVisits}};
  Input clk = Clock(), reset = In("reset"), shift = In("shift", 4);
  StreamIn word = Takes("word", w.marks);
  StreamOut visit = Gives("visit", w.visit, kUsers);
  Resources cost = kUsers * Fifo(33, kVisits) + Logic(330, 190);
};

struct VisitRuns : FrontierModule {
  Kind kind = "visit_runs";
  Settings parameters{w.vertices};
  Input clk = Clock(), reset = In("reset"), shift = In("shift", 4), thin = In("thin"), window = In("window", 32);
  Output step = Out("step", 32), place = Out("place", 32);
  StreamIn visit = Takes("visit", w.visit), in = Takes("in", w.run);
  StreamOut out = Gives("out", w.run);
  Resources cost = SkidBuffer(66) + Logic(70, 11);
};

struct VisitRanges : FrontierModule {
  int lane_bits;

  Kind kind = "visit_ranges";
  Settings parameters{{"STRIDE", w.geometry.StepBits(lane_bits)}, w.beat_bits};
  Input clk = Clock(), reset = In("reset"), shift = In("shift", 4), start = In("start"), uses = In("uses");
  Input thin = In("thin"), address = In("address", 64), beats = In("beats", 32), busy = In("busy");
  Output idle = Out("idle"), starts = Out("start"), part_address = Out("address", 64), part_beats = Out("beats", 32);
  StreamIn visit = Takes("visit", w.visit);
  Resources cost = Logic(230, 240);
};

}  // namespace edgemill::rtlgen
