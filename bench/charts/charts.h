#pragma once

#include <string>

#include "bench/measurement.h"

// Each chart is a whole SVG document, and says how its figures were obtained.
namespace edgemill::bench {

// Each program's headline figure, by graph and design.
std::string MtepsBars(Rows rows);

// What a design cannot pass, in millions of edges processed a second.
struct Roof {
  double lanes = 0;
  double megabytes_a_second = 0;

  double At(double edges_a_byte) const { return std::min(lanes, edges_a_byte * megabytes_a_second); }
};

Roof RoofOf(const Measurement& run);

// One program's runs under their designs' roofs. Empty if none processed an edge.
std::string Roofline(Rows rows);

// The 17 modules, each filled by its busy, blocked and starved shares. The run is a successful one of hardware.
std::string PipelineChart(const Measurement& run);

// One amount of each iteration, or its mean over a stretch of them. Empty if the program has no loop.
std::string IterationsChart(const api::Profile& profile, uint64_t api::Profile::Stretch::*amount,
                            std::string_view title);

}  // namespace edgemill::bench
