#pragma once

#include <iosfwd>

#include "sim/synth/synthesis.h"

namespace edgemill::sim {

// Times and sizes a design from its BLIF, written with cell names before and after flattening.
rtlgen::SynthesisReport ReportNetlist(const rtlgen::Sources& sources, std::istream& nested_blif,
                                      std::istream& flat_blif);

}  // namespace edgemill::sim
