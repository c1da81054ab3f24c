#pragma once

#include <optional>
#include <string>

#include "api/run/run.h"

namespace edgemill::api {

// Millions of traversed edges a second, by counted cycles at the design's clock.
struct Mteps {
  std::optional<double> per_iteration;  // None if the design leaves out parts of sweeps.
  double per_run = 0;
  std::optional<double> graph500;
  double end_to_end = 0;
  double end_to_end_ms = 0;  // The time behind that rate.
};

// None unless the run is of hardware, gave the right values, and may quote its clock.
std::optional<Mteps> MtepsOf(const rtlgen::Design& design, const graphs::Graph& graph, const Run& run);

// The most by which the cycle model was measured to be off for such a design, as a share of the RTL's compute cycles.
double ModelError(const rtlgen::Design& design);
// What stands beside each of the model's figures.
std::string ModelLabel(double error);

// Of the compute cycles.
struct Shares {
  double busy = 0;
  double starved = 0;
  double blocked = 0;
};

// Of the module with this number.
Shares SharesOf(const host::Counters& counters, int number);

}  // namespace edgemill::api
