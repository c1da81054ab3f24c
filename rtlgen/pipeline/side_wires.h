#pragma once

#include "rtlgen/pipeline/pipeline.h"

namespace edgemill::rtlgen {

// Lays the control wires of a pipeline's side units, and those by which the controller starts a task and hears of its
// end. The controller's totals must have been wired already.
void WireSideUnits(const Assembly& assembly, const ControlPort& port, const Pipeline& pipeline);

}  // namespace edgemill::rtlgen
