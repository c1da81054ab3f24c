#pragma once

#include <string>
#include <vector>

#include "target/board.h"

namespace edgemill::rtlgen {

struct TimedNet {
  std::string net;       // Its name within `instance`, or from the top if Yosys kept a name from elsewhere.
  std::string instance;  // The dotted path of the instance that drives it; empty for the top module.
  double arrival_ns = 0;
  uint32_t loads = 0;
  std::string source;  // The user's "file.cpp:12", where the net is part of a kernel.
};

// One instance of the top module, with all that it holds.
struct InstanceReport {
  std::string name;  // Empty for the top module's own cells.
  std::string module;
  target::Resources resources;
  double delay_ns = 0;  // Of the longest path that ends here.
  std::vector<TimedNet> critical_path;
};

// An estimate from a Yosys netlist and round delays for UltraScale+: not timing closure.
struct SynthesisReport {
  target::Resources resources;
  double delay_ns = 0;
  std::vector<InstanceReport> instances;  // By name.
  std::vector<TimedNet> critical_path;    // From its start.
  std::vector<TimedNet> highest_fanouts;  // Most loads first.
  double port_delay_ns = 0;               // Of the longest path into a cell on the ports' clock, wherever it starts.
  std::vector<TimedNet> port_critical_path;
};

}  // namespace edgemill::rtlgen
