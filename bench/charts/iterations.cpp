#include <fmt/core.h>

#include <algorithm>

#include "bench/charts/charts.h"
#include "bench/charts/svg.h"
#include "bench/table.h"

namespace edgemill::bench {

std::string IterationsChart(const api::Profile& profile, uint64_t api::Profile::Stretch::*amount,
                            std::string_view title) {
  constexpr size_t kMostDots = 100;
  std::vector<Point> values;
  for (uint64_t first = 1; const api::Profile::Stretch& stretch : profile.stretches) {
    if (stretch.iterations > 0)
      values.push_back(
          {static_cast<double>(first), static_cast<double>(stretch.*amount) / static_cast<double>(stretch.iterations)});
    first += profile.stride;
  }
  if (values.empty()) return "";
  // With fewer, the ticks would fall between iterations.
  const Axis x = Axis::Linear(std::max(4.0, values.back().x), 90, 860);
  const Axis y = Axis::Linear(std::ranges::max(values, {}, &Point::y).y, 200, 20);
  Svg svg;
  DrawGrid(svg, x, "iteration", y, title);
  std::vector<Point> line;
  for (const Point& value : values) line.push_back({x(value.x), y(value.y)});
  svg.Line(line, SeriesColour(0), 2);
  for (size_t index = 0; values.size() <= kMostDots && index < values.size(); ++index)
    svg.Dot(line[index], SeriesColour(0), "#fff",
            fmt::format("iteration {}: {}", values[index].x, Rounded(values[index].y)));
  return svg.Finish({900, 250}, fmt::format("{}, by iteration", title));
}

}  // namespace edgemill::bench
