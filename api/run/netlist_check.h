#pragma once

#include "api/run/run.h"

namespace edgemill::api {

// A run of the netlist, held to the reference interpreter and to the same run of the RTL.
struct NetlistCheck {
  uint64_t cycles = 0;
  std::vector<std::string> problems;

  bool Passes() const { return problems.empty(); }
};

// Throws UserError unless the RTL's run is a right one, and short enough for a netlist to repeat.
void RequireShortRun(const Run& of_rtl, const std::string& graph);

NetlistCheck CompareWithRtl(const Run& of_netlist, const Run& of_rtl);

}  // namespace edgemill::api
