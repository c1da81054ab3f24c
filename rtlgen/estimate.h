#pragma once

#include "edgemill/ir/dataflow/dataflow.h"
#include "edgemill/sim/synth/synthesis.h"

namespace edgemill::sim {

// What Synthesise would report of each instance's resources, at once and without Yosys. It has no delays.
SynthesisReport EstimateSynthesis(const ir::Dataflow& design);

}  // namespace edgemill::sim
