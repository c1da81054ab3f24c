#include "bench/explore/front.h"

#include <fmt/core.h>

#include <algorithm>

#include "bench/charts/svg.h"
#include "bench/table.h"

namespace edgemill::bench {
namespace {

Point PlaceOf(const SweepPoint& point, const Resource& resource) {
  return {point.resources.*resource.amount, point.Run().mteps.per_run.value()};
}

}  // namespace

Front::Front(std::span<const SweepPoint> all_points, const Resource& cost, PointRuns SweepPoint::*ranked)
    : points(all_points), resource(cost), is_modelled(ranked == &SweepPoint::modelled) {
  const auto rate = [&](const SweepPoint* point) { return (point->*ranked).all.mteps.per_run; };
  std::vector<const SweepPoint*> candidates;
  for (const SweepPoint& point : points) {
    if (point.Usable() && rate(&point)) candidates.push_back(&point);
  }
  std::ranges::stable_sort(candidates, {}, [&](const SweepPoint* point) {
    return std::pair(point->resources.*resource.amount, -rate(point).value_or(0));
  });
  for (const SweepPoint* point : candidates) {
    if (members_.empty() || rate(point) > rate(members_.back())) members_.push_back(point);
  }
}

bool Front::Holds(const SweepPoint& point) const { return std::ranges::count(members_, &point) != 0; }

std::string FrontChart(const Front& front) {
  Point most;
  bool has_modelled = false;
  for (const SweepPoint& point : front.points) {
    if (!point.Run().mteps.per_run) continue;
    const Point place = PlaceOf(point, front.resource);
    has_modelled |= !point.Run().IsSimulated();
    most = {std::max(most.x, place.x), std::max(most.y, place.y)};
  }
  const Axis x = Axis::Linear(1.05 * most.x, 80, 860);
  const Axis y = Axis::Linear(1.1 * most.y, 380, 40);
  Svg svg;
  DrawGrid(svg, x, fmt::format("{}, estimated", front.resource.plural), y,
           has_modelled ? "MTEPS, per_run" : "simulated MTEPS, per_run");
  double key = svg.Key({80, 22}, SeriesColour(0), "on the Pareto front");
  key = svg.Key({key, 22}, kFaintInk, "beaten");
  key = svg.Key({key, 22}, SeriesColour(1), "may not fit");
  if (has_modelled) svg.Text({key, 22}, "Rings are modelled, and discs simulated.");

  std::vector<Point> steps;
  double line = 440;
  int number = 0;
  for (const SweepPoint* member : front.Members()) {
    const Point place = PlaceOf(*member, front.resource);
    if (!steps.empty()) steps.push_back({x(place.x), steps.back().y});
    steps.push_back({x(place.x), y(place.y)});
    svg.Text({x(place.x) - 7, y(place.y) - 7}, std::to_string(++number), {.anchor = "end", .bold = true});
    svg.Text({80, line += 17},
             fmt::format("{}. {}: {} ({})", number, member->Run().design, Rounded(place.y), Provenance(member->Run())));
  }
  svg.Line(steps, SeriesColour(0), 1.5);
  for (const SweepPoint& point : front.points) {
    if (!point.Run().mteps.per_run) continue;
    const Point place = PlaceOf(point, front.resource);
    const std::string_view off_front = point.Usable() ? kFaintInk : SeriesColour(1);
    std::string_view fill = front.Holds(point) ? SeriesColour(0) : off_front, edge = "#fff";
    if (!point.Run().IsSimulated()) std::swap(fill, edge);
    svg.Dot({x(place.x), y(place.y)}, fill, edge,
            fmt::format("{}: {} MTEPS ({}), {} {}", point.Run().design, Rounded(place.y), Provenance(point.Run()),
                        Rounded(place.x), front.resource.plural));
  }
  return svg.Finish({900, line + 14}, "The Pareto front of MTEPS against resources");
}

}  // namespace edgemill::bench
