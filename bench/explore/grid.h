#pragma once

#include <string>
#include <vector>

#include "rtlgen/design.h"

namespace edgemill::bench {

// One knob and the values that it takes.
struct Dimension {
  std::string knob;
  std::vector<double> values;
};

using Tunings = std::vector<ir::Tuning>;

// Every combination of the values. Throws UserError for a bad grid.
std::vector<Tunings> Combinations(const std::vector<Dimension>& grid);

// Of the channels and the lanes, less those that `design` settles. The model can afford a far finer grid.
std::vector<Tunings> DefaultPoints(const ir::Program& program, const rtlgen::DesignOptions& design, bool is_modelled);

rtlgen::DesignOptions Tuned(rtlgen::DesignOptions design, const Tunings& tunings);

// Such as "channels=2", and "channels=2 edge_lanes=16".
std::string Text(const ir::Tuning& tuning);
std::string Label(const Tunings& tunings);

}  // namespace edgemill::bench
