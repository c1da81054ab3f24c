#pragma once

#include <string>

#include "rtlgen/fit.h"

namespace edgemill::api {

// The report of `edgemill synth`, as JSON text.
std::string SynthesisJson(const rtlgen::Design& design, const rtlgen::SynthesisReport& synthesis,
                          const rtlgen::Fit& fit);

}  // namespace edgemill::api
