#pragma once

#include "ir/dataflow/kernel.h"
#include "ir/schedule/schedule.h"

namespace edgemill::rtlgen {

// The shape of an em_fanout_tree. With no levels it is only wires.
struct FanoutTree {
  uint32_t users = 1;
  uint32_t leaves = 1;
  uint32_t fanout = 2;
  uint32_t levels = 0;
  uint32_t nodes = 0;
};

// A tree within the schedule's bounds for a signal that `users` read with `loads` inputs each; none if all its loads
// together are within the threshold. Each user has a leaf of its own unless the bound on nodes forbids it.
FanoutTree PlanFanoutTree(const ir::Schedule& schedule, uint32_t users, uint32_t loads);

// For the clock enable of a running reduction whose kernel has this latency, and of so many other users. Each takes it
// from a leaf of its own, or else there is no tree.
FanoutTree PlanEnableTree(const ir::Schedule& schedule, int latency, uint32_t other_users);

// About how many inputs the most loaded bit of a kernel's first port drives.
uint32_t HeldLoads(const ir::Kernel& kernel);

}  // namespace edgemill::rtlgen
