#pragma once

#include <string>

#include "bench/explore/sweep.h"

// What a sweep is written as.
namespace edgemill::bench {

std::string SweepText(const Front& front);
std::string SweepCsv(const Front& front);
std::string SweepJson(const Front& front);
std::string SweepPage(const Front& front);

// Writes the best point's schedule and the front's chart into the sweep's folder. Returns the lines that say so.
std::string SaveBest(const Front& front, const std::filesystem::path& folder);

// Why the sweep has not succeeded; empty if it has.
std::string Shortfall(const Front& front);

}  // namespace edgemill::bench
