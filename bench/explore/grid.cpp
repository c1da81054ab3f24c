#include "bench/explore/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "edgemill/support/error.h"
#include "ir/schedule/resolve.h"

namespace edgemill::bench {
namespace {

constexpr size_t kMostPoints = 100'000;

std::vector<Tunings> OpenCombinations(std::vector<Dimension> grid, const rtlgen::DesignOptions& design) {
  for (const ir::Tuning& fixed : design.schedule.tunings)
    std::erase_if(grid, [&](const Dimension& d) { return d.knob == fixed.name; });
  if (grid.empty())
    throw UserError("the channels and lanes are all fixed, which leaves nothing to vary; give --sweep NAME=A,B,C");
  return Combinations(grid);
}

bool IsScheduledAsGiven(const ir::Program& program, const rtlgen::DesignOptions& design, const Tunings& tunings) {
  try {
    const ir::Schedule schedule =
        ir::Resolve(Tuned(design, tunings).schedule, program, target::LoadBoard(design.board));
    return schedule.IsScheduled() && std::ranges::all_of(tunings, [&](const ir::Tuning& tuning) {
             return ir::FindKnob(tuning.name, tuning.origin).Get(schedule) == tuning.value;
           });
  } catch (const UserError&) {
    return false;
  }
}

}  // namespace

std::vector<Tunings> Combinations(const std::vector<Dimension>& grid) {
  std::vector<Tunings> points{{}};
  for (const Dimension& dimension : grid) {
    if (std::ranges::count(grid, dimension.knob, &Dimension::knob) > 1)
      throw UserError(fmt::format("--sweep {0} is given twice; list its values once, as {0}=A,B,C", dimension.knob));
    const std::set<double> values(dimension.values.begin(), dimension.values.end());
    for (const double value : dimension.values) {
      ir::Schedule any{.engine = ir::EngineKind::kAuto};
      ir::Apply({dimension.knob, value, "--sweep"}, any);
    }
    if (points.size() * values.size() > kMostPoints)
      throw UserError(fmt::format("--sweep: the grid has over {} points; list fewer values", kMostPoints));
    for (const Tunings& point : std::exchange(points, {})) {
      for (const double value : values) points.emplace_back(point).push_back({dimension.knob, value, "--sweep"});
    }
  }
  return points;
}

std::vector<Tunings> DefaultPoints(const ir::Program& program, const rtlgen::DesignOptions& design, bool is_modelled) {
  const bool has_hbm = target::LoadBoard(design.board).hbm.has_value();
  const Dimension channels{"channels",
                           has_hbm && is_modelled ? std::vector<double>{2, 4, 6, 8} : std::vector<double>{1, 2, 4}};
  std::vector<Tunings> points;
  if (is_modelled) {
    points = OpenCombinations(
        {channels, {"vertex_lanes", {1, 2, 3, 4, 6, 8, 12, 16}}, {"edge_lanes", {8, 12, 16, 24, 32, 48, 64}}}, design);
    std::erase_if(points, [&](const Tunings& point) { return !IsScheduledAsGiven(program, design, point); });
  }
  return !points.empty() ? points
                         : OpenCombinations({channels, {"vertex_lanes", {2, 4, 8}}, {"edge_lanes", {8, 16}}}, design);
}

rtlgen::DesignOptions Tuned(rtlgen::DesignOptions design, const Tunings& tunings) {
  std::ranges::copy(tunings, std::back_inserter(design.schedule.tunings));
  return design;
}

std::string Text(const ir::Tuning& tuning) { return fmt::format("{}={}", tuning.name, tuning.value); }

std::string Label(const Tunings& tunings) {
  std::string label;
  for (const ir::Tuning& tuning : tunings) label += (label.empty() ? "" : " ") + Text(tuning);
  return label;
}

}  // namespace edgemill::bench
