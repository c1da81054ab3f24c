#pragma once

#include <string>

#include "edgemill/sim/fit.h"

namespace edgemill::sim {

// The report of `edgemill synth`, as JSON text.
std::string SynthesisJson(const Design& design, const SynthesisReport& synthesis, const Fit& fit);

}  // namespace edgemill::sim
