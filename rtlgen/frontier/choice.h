#pragma once

#include <optional>
#include <string>

#include "ir/schedule/schedule.h"
#include "rtlgen/frontier/trips.h"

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
  bool is_afresh =
      false;  // Its conditions hold for one sweep alone, so a pass over the vertices must judge them each time.
  bool in_place = false;
  bool merges = false;                // A push may drop an edge that repeats another.
  std::optional<ir::NodeId> horizon;  // The first trip for which the rule or the settling is not proved.
  ir::NodeId silent{}, silent_at_first{}, deaf{}, rests{};
};

struct Choice {
  SweepFrontier frontier;
  std::string verdict;
  // The reasons against each saving; empty if it is taken, or for gathering, if a push is.
  std::string no_push, no_gather, no_settling;
};

// For one sweep over edges, among those that the schedule allows.
Choice ChooseFrontier(const Trips& trips, size_t position, const ir::Schedule& schedule);

// Whether the order of a vertex's edges can change a total.
bool Rounds(const ir::Expressions& nodes, const ir::Sweep& sweep);

}  // namespace edgemill::rtlgen
