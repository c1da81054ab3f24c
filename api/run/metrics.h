#pragma once

#include <optional>
#include <string>

#include "api/run/run.h"

namespace edgemill::api {

// Millions of traversed edges a second, by simulated cycles at the design's clock.
struct Mteps {
  std::optional<double> per_iteration;  // None if the design leaves out parts of sweeps.
  double per_run = 0;
  std::optional<double> graph500;
  double end_to_end = 0;
};

// None unless the run is of hardware, was verified, and may quote its clock.
std::optional<Mteps> MtepsOf(const rtlgen::Design& design, const graphs::Graph& graph, const Run& run);

// Of the compute cycles.
struct Shares {
  double busy = 0;
  double starved = 0;
  double blocked = 0;
};

// Of the module with this number.
Shares SharesOf(const host::Counters& counters, int number);

struct Bottleneck {
  std::string_view module;
  std::string reason;
};

Bottleneck FindBottleneck(const rtlgen::Design& design, const Run& run);

}  // namespace edgemill::api
