#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "ir/passes/optimise.h"
#include "ir/schedule/schedule.h"

namespace edgemill::rtlgen {

// Which edges a thin sweep follows.
enum class Rule : uint8_t {
  kNone,        // The sweep is always full, or has no edges.
  kChanged,     // It pushes from the vertices that have changed.
  kSpeakers,    // It pushes from those that are not silent.
  kListeners,   // It gathers for those that are not deaf.
  kDependences  // It gathers for those that read something which has changed.
};

// How a full sweep knows that a vertex needs its edges no more.
enum class Settling : uint8_t { kNever, kByDeafness, kByBestTerm };

// The conditions are those of SweepFacts.
struct SweepFrontier {
  Rule rule = Rule::kNone;
  Settling settling = Settling::kNever;
  bool in_place = false;
  bool merges = false;              // A push may drop an edge that repeats another.
  std::optional<uint32_t> horizon;  // The first trip for which the rule or the settling is not proved.
  ir::NodeId silent{}, silent_at_first{}, deaf{}, rests{};
};

inline bool HasRule(const std::vector<SweepFrontier>& sweeps) {
  return std::ranges::any_of(sweeps, [](const SweepFrontier& sweep) { return sweep.rule != Rule::kNone; });
}

struct Frontiers {
  ir::Expressions nodes;  // The program's, under the same ids, and the conditions.
  // By innermost loop or lone sweep that has any saving: one for each of its sweeps.
  std::map<const ir::Statement*, std::vector<SweepFrontier>> regions;
  std::vector<ir::Remark> remarks;
};

// Whether the order of a vertex's edges can change a total.
bool Rounds(const ir::Expressions& nodes, const ir::Sweep& sweep);

// Takes each saving that the schedule allows where it is proved safe. Throws UserError for one that the schedule
// requires and a loop does not permit.
Frontiers DeriveFrontiers(const ir::Program& program, const ir::Schedule& schedule);

}  // namespace edgemill::rtlgen
