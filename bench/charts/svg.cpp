#include "bench/charts/svg.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/table.h"

namespace edgemill::bench {

std::string_view SeriesColour(size_t series) {
  static constexpr std::array kColours{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"};
  return kColours[series % kColours.size()];
}

void Svg::Text(Point at, std::string_view text, const TextStyle& style) {
  body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}" font-size="{}")", at.x, at.y,
                       style.anchor, style.colour, style.size);
  if (style.bold) body_ += R"( font-weight="bold")";
  if (style.degrees != 0) body_ += fmt::format(" transform=\"rotate({} {:.1f} {:.1f})\"", style.degrees, at.x, at.y);
  body_ += ">" + Escape(text) + "</text>\n";
}

void Svg::Box(Point corner, Point size, std::string_view fill, std::string_view stroke, double stroke_width) {
  body_ += fmt::format(
      R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}" stroke="{}" stroke-width="{}"/>)"
      "\n",
      corner.x, corner.y, size.x, size.y, fill, stroke, stroke_width);
}

void Svg::Line(const std::vector<Point>& points, std::string_view colour, double width) {
  body_ += fmt::format(R"(<polyline fill="none" stroke="{}" stroke-width="{}" points=")", colour, width);
  for (const Point& point : points) body_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  body_ += "\"/>\n";
}

void Svg::Arrow(const std::vector<Point>& points) {
  const Point tip = points.back();
  const Point before = points[points.size() - 2];
  const double scale = 4 / std::hypot(tip.x - before.x, tip.y - before.y);
  const Point back{(before.x - tip.x) * scale, (before.y - tip.y) * scale};
  Line(points, kFaintInk, 1.3);
  Line({{tip.x + back.x - back.y, tip.y + back.y + back.x}, tip, {tip.x + back.x + back.y, tip.y + back.y - back.x}},
       kFaintInk, 1.3);
}

void Svg::Dot(Point centre, std::string_view fill, std::string_view stroke, std::string_view tooltip) {
  body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="5" fill="{}" stroke="{}"><title>{}</title></circle>)"
                       "\n",
                       centre.x, centre.y, fill, stroke, Escape(tooltip));
}

double Svg::Key(Point at, std::string_view colour, std::string_view text) {
  constexpr double kLetterWidth = 6.8;
  Box({at.x, at.y - 10}, {11, 11}, colour);
  Text({at.x + 16, at.y}, text);
  return at.x + 34 + kLetterWidth * static_cast<double>(text.size());
}

std::string Svg::Finish(Point size, std::string_view title) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" )"
      R"(role="img" aria-label="{2}" font-family="sans-serif"><rect width="100%" height="100%" fill="#fff"/>)"
      "\n{3}</svg>\n",
      size.x, size.y, Escape(title), body_);
}

Axis Axis::Linear(double most, double from_pixel, double to_pixel) {
  constexpr int kMostSteps = 6;
  if (most <= 0) most = 1;
  double step = std::pow(10, std::floor(std::log10(most / kMostSteps)));
  for (const double factor : {2.0, 2.5, 2.0}) step *= step * kMostSteps < most ? factor : 1;
  Axis axis{from_pixel, to_pixel};
  for (int i = 0; i <= std::ceil(most / step); ++i) axis.ticks.push_back(i * step);
  return axis;
}

Axis Axis::Logarithmic(double least, double most, double from_pixel, double to_pixel) {
  Axis axis{from_pixel, to_pixel, true};
  for (int power = static_cast<int>(std::floor(std::log10(least))); power <= std::floor(std::log10(most)) + 1; ++power)
    axis.ticks.push_back(std::pow(10, power));
  return axis;
}

double Axis::operator()(double value) const {
  const double share = logarithmic ? std::log(value / Least()) / std::log(Most() / Least()) : value / Most();
  return std::lerp(from_pixel, to_pixel, share);
}

void DrawGrid(Svg& svg, const Axis& x, std::string_view x_title, const Axis& y, std::string_view y_title) {
  const Point origin{x(x.Least()), y(y.Least())};
  const Point far{x(x.Most()), y(y.Most())};
  for (const double tick : x.ticks) {
    svg.Line({{x(tick), origin.y}, {x(tick), far.y}}, kRule);
    svg.Text({x(tick), origin.y + 16}, Rounded(tick), {"middle", kFaintInk});
  }
  for (const double tick : y.ticks) {
    svg.Line({{origin.x, y(tick)}, {far.x, y(tick)}}, kRule);
    svg.Text({origin.x - 6, y(tick) + 4}, Rounded(tick), {"end", kFaintInk});
  }
  svg.Text({(origin.x + far.x) / 2, origin.y + 36}, x_title, {"middle"});
  svg.Text({origin.x - 60, (origin.y + far.y) / 2}, y_title, {.anchor = "middle", .degrees = -90});
}

}  // namespace edgemill::bench
