#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "ir/passes/optimise.h"
#include "rtlgen/frontier/choice.h"

namespace edgemill::rtlgen {

inline bool HasOwnRule(const SweepFrontier& sweep) { return sweep.rule != Rule::kNone; }
inline bool HasRule(const std::vector<SweepFrontier>& sweeps) { return std::ranges::any_of(sweeps, HasOwnRule); }

struct Frontiers {
  ir::Expressions nodes;  // The program's, under the same ids, and the conditions.
  // By innermost loop or lone sweep that has any saving: one for each of its sweeps.
  std::map<const ir::Statement*, std::vector<SweepFrontier>> regions;
  std::vector<ir::Remark> remarks;
};

// Takes each saving that the schedule allows where it is proved safe. Throws UserError for one that the schedule
// requires and a loop does not permit.
Frontiers DeriveFrontiers(const ir::Program& program, const ir::Schedule& schedule);

}  // namespace edgemill::rtlgen
