#pragma once

#include <map>
#include <vector>

#include "ir/passes/optimise.h"
#include "ir/schedule/schedule.h"
#include "target/target.h"

namespace edgemill::rtlgen {

// The work that one loop leaves out.
struct Savings {
  bool in_place = false;
  bool skips_blocks = false;
  bool pushes = false;
  bool skips_settled = false;

  bool Any() const { return in_place || skips_blocks || pushes; }
};

struct TraversalPlan {
  std::map<ir::VariableId, Savings> loops;  // By counter.
  std::vector<ir::Remark> remarks;
};

// Takes each saving that the schedule allows where it is proved safe. Throws UserError for one that the schedule
// requires and a loop does not permit.
TraversalPlan PlanTraversals(const ir::Program& program, const ir::Schedule& schedule, target::Beat beat);

}  // namespace edgemill::rtlgen
