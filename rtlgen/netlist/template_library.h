#pragma once

#include "rtlgen/netlist/sources.h"

namespace edgemill::rtlgen {

// Adds, as rtl/<module>.v, each em_* template that the sources instantiate, directly or not, and do not define.
void AddTemplates(Sources& sources);

}  // namespace edgemill::rtlgen
