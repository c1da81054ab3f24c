#include <fmt/core.h>

#include <algorithm>

#include "bench/charts/charts.h"
#include "bench/charts/svg.h"
#include "bench/table.h"

namespace edgemill::bench {
namespace {

bool HasNoPlace(const Measurement& run) {
  return !run.mteps.per_run || run.edges_processed == 0 || run.memory_bytes == 0;
}

// The byte counters cover loading and saving too, so the time is the whole run's.
Point PlaceOf(const Measurement& run) {
  const auto edges = static_cast<double>(run.edges_processed);
  return {edges / static_cast<double>(run.memory_bytes),
          edges * run.schedule->clock_mhz / static_cast<double>(run.total_cycles)};
}

// The corners of a box round every run and every roof's ridge.
std::pair<Point, Point> Extent(Rows runs) {
  Point least = PlaceOf(runs.front());
  Point most = least;
  for (const Measurement& run : runs) {
    const Roof roof = RoofOf(run);
    for (const Point point : {PlaceOf(run), Point{roof.lanes / roof.megabytes_a_second, roof.lanes}}) {
      least = {std::min(least.x, point.x), std::min(least.y, point.y)};
      most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
  }
  return {least, most};
}

void DrawRoof(Svg& svg, const Roof& roof, const Axis& x, const Axis& y, std::string_view colour) {
  std::vector<Point> line;
  for (const double intensity :
       {std::max(x.Least(), y.Least() / roof.megabytes_a_second), roof.lanes / roof.megabytes_a_second, x.Most()}) {
    line.push_back({x(intensity), y(roof.At(intensity))});
  }
  svg.Line(line, colour, 2);
}

}  // namespace

Roof RoofOf(const Measurement& run) {
  const ir::Schedule& schedule = run.schedule.value();
  return {schedule.clock_mhz * schedule.channels * schedule.edge_lanes,
          schedule.AllMasters() * std::min(run.beat.Bytes() * schedule.PortMhz(), 1000 * run.channel_gb_s)};
}

std::string Roofline(Rows rows) {
  std::vector<Measurement> runs(rows.begin(), rows.end());
  std::erase_if(runs, HasNoPlace);
  if (runs.empty()) return "";
  const auto [least, most] = Extent(runs);
  const Axis x = Axis::Logarithmic(least.x, most.x, 80, 600);
  const Axis y = Axis::Logarithmic(least.y, most.y, 330, 40);

  Svg svg;
  svg.Text({12, 22}, runs.front().program, {.size = 15, .bold = true});
  DrawGrid(svg, x, "edges processed for each byte of DRAM traffic", y, "million edges processed a second");
  std::vector<Group> designs = GroupBy(rows, &Measurement::design);
  double key = 52;
  for (size_t series = 0; series < designs.size(); ++series) {
    Group& own = designs[series];
    std::erase_if(own, HasNoPlace);
    if (own.empty()) continue;
    const Roof roof = RoofOf(own.front());
    DrawRoof(svg, roof, x, y, SeriesColour(series));
    svg.Key({625, key}, SeriesColour(series), own.front().design);
    for (const std::string& line :
         {Provenance(own.front()), fmt::format("lanes: {} million edges/s", Rounded(roof.lanes)),
          fmt::format("memory: {} GB/s", Rounded(roof.megabytes_a_second / 1000))}) {
      svg.Text({641, key += 15}, line, {.colour = kFaintInk, .size = 11});
    }
    key += 26;
    for (const Measurement& run : own) {
      const Point place = PlaceOf(run);
      svg.Dot({x(place.x), y(place.y)}, SeriesColour(series), "#fff",
              fmt::format("{}, {}: {} million edges a second, {:.0f}% of its roof ({})", run.graph, run.design,
                          Rounded(place.y), 100 * place.y / roof.At(place.x), Provenance(run)));
    }
  }
  return svg.Finish({900, 380}, "Roofline of " + runs.front().program);
}

}  // namespace edgemill::bench
