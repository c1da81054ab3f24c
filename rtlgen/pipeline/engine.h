#pragma once

#include "rtlgen/modules/control.h"
#include "rtlgen/pipeline/pipeline.h"

namespace edgemill::rtlgen {

// The pipelines and their controller, while they are being wired.
struct Engine {
  Site site;  // The controller's.
  std::vector<Pipeline> pipelines;
  Controller controller = site.Add<Controller>();

  // A wire between dies gets its registers whether or not they are asked for.
  void Drive(Input to, const Output& from, uint32_t registers = 0) const {
    if (from.IsFromNode()) registers = RegistersBetween(site.design, from.at, to, registers);
    site.design.wires.push_back({from, to, registers});
  }
};

// Adds the counters and the control port through which the host reads them, and lists the design's readouts.
ControlPort AddControlPort(const Engine& engine);

// Lays the control wires of each pipeline.
void WireControl(const Engine& engine, const ControlPort& port);

}  // namespace edgemill::rtlgen
