#pragma once

#include <map>
#include <set>
#include <vector>

#include "ir/program.h"

namespace edgemill::ir {

// What a run of a program is given beside the graph, whichever backend runs it.
struct Inputs {
  std::vector<std::vector<Bits>> parameters;        // By parameter: one value, or a list's entries.
  std::map<PropertyId, std::vector<Bits>> columns;  // For every kInput property, as in Results.
  uint32_t max_iterations = 0;                      // The limit for a loop with no count; at least 1.
  std::set<ParameterId> given;                      // Those that the user set.
  std::vector<std::vector<Bits>> matrices;
};

// How many trips a loop made on each entry, by its counter. Hardware records only the first few entries.
using TripCounts = std::map<VariableId, std::vector<uint32_t>>;

struct Results {
  // The outputs: by vertex rank, for one element of a vector after another, or in the order of their edges' CSR.
  std::map<PropertyId, std::vector<Bits>> properties;
  std::map<VariableId, Bits> variables;  // The outputs and warnings.
  TripCounts float_decided_trips;
  uint64_t iterations = 0;  // Trips of all loops that hold no other loop; 1 for a program with no loop.
  uint64_t edges_processed = 0;
  std::optional<VariableId> unconverged_loop;  // The counter of the loop that reached the limit.
};

}  // namespace edgemill::ir
