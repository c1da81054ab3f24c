#pragma once

#include <array>
#include <span>
#include <string>

#include "bench/explore/point.h"

namespace edgemill::bench {

struct Resource {
  std::string_view name;
  std::string_view plural;
  double target::Resources::*amount;
};

inline constexpr std::array<Resource, 5> kResources{{{"lut", "LUTs", &target::Resources::lut},
                                                     {"ff", "flip-flops", &target::Resources::ff},
                                                     {"bram36", "block RAMs", &target::Resources::bram36},
                                                     {"uram", "UltraRAMs", &target::Resources::uram},
                                                     {"dsp", "DSP slices", &target::Resources::dsp}}};

// A sweep's points, ranked by per_run: the higher it is, the sooner the answers come.
class Front {
 public:
  // Only the points that have rates in `ranked` take part.
  Front(std::span<const SweepPoint> all_points, const Resource& cost,
        PointRuns SweepPoint::*ranked = &SweepPoint::simulated);

  // The points that no other beats on both speed and cost, cheapest first. All are usable.
  const std::vector<const SweepPoint*>& Members() const { return members_; }
  bool Holds(const SweepPoint& point) const;
  // The fastest, or null if there is none. The model alone never names one.
  const SweepPoint* Best() const { return members_.empty() || is_modelled ? nullptr : members_.back(); }

  const std::span<const SweepPoint> points;
  const Resource resource;
  const bool is_modelled;

 private:
  std::vector<const SweepPoint*> members_;
};

// An SVG document.
std::string FrontChart(const Front& front);

}  // namespace edgemill::bench
