#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "graphs/graph.h"
#include "ir/execution.h"
#include "reference/tolerance.h"

namespace edgemill::reference {

struct State;

struct InterpretOptions {
  // Another run's trip counts, which float-decided loops follow as far as this run's own values allow.
  std::optional<ir::TripCounts> replay;
  Tolerance tolerance;
  // That run's unconverged loop, which tells reaching the limit from ending on the last trip allowed.
  std::optional<ir::VariableId> replay_unconverged;
  Grouping grouping;
  bool full_sweeps = false;  // Evaluates even the vertices whose inputs have not changed. The results are the same.
  // Called before and after each sweep.
  std::function<void(const ir::Sweep& sweep, State& state, bool has_run)> on_sweep;
};

// The options for checking `actual`.
inline InterpretOptions ReplayOf(const ir::Results& actual, Tolerance tolerance = {}, Grouping grouping = {}) {
  return {actual.float_decided_trips, tolerance, actual.unconverged_loop, grouping};
}

struct Reference {
  ir::Results results;
  // Why the program has no right answer here, from its line on: an overflow, a FailIf. Then there are no results.
  std::optional<std::string> failure;

  // The rest is for Compare. Slack is how far a result may be off under `tolerance`; an exact property has no entry.
  Tolerance tolerance;
  std::map<ir::PropertyId, std::vector<double>> property_slack;
  std::map<ir::VariableId, double> variable_slack;
  std::vector<std::string> contradictions;  // Replayed decisions that this run's values rule out.
  uint64_t undecided_trips = 0;             // Trips that rounding could add or drop, in entries past the replay's end.
  bool has_close_ending = false;            // Rounding could end some loop at another trip.

  uint64_t vertices_evaluated = 0;  // Over all sweeps: the work that this interpretation took.

  double SlackOf(ir::PropertyId id, size_t vertex) const {
    return property_slack.contains(id) ? property_slack.at(id)[vertex] : 0;
  }
};

// Runs a verified program. Float sums accumulate in binary64. A weight that the program cannot take is a UserError.
Reference Interpret(const ir::Program& program, const graphs::Graph& graph, const ir::Inputs& inputs,
                    const InterpretOptions& options = {});

}  // namespace edgemill::reference
