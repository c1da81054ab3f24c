#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace edgemill::bench {

inline constexpr std::string_view kInk = "#1f2933";
inline constexpr std::string_view kFaintInk = "#616e7c";
inline constexpr std::string_view kRule = "#d9dee4";

// Colours that those who confuse red and green can tell apart.
std::string_view SeriesColour(size_t series);

struct Point {
  double x = 0;
  double y = 0;
};

struct TextStyle {
  std::string_view anchor = "start";
  std::string_view colour = kInk;
  int size = 12;
  bool bold = false;
  int degrees = 0;
};

// A picture that stands alone or inside a page. All text given to it is escaped.
class Svg {
 public:
  void Text(Point at, std::string_view text, const TextStyle& style = {});
  void Box(Point corner, Point size, std::string_view fill, std::string_view stroke = "none", double stroke_width = 1);
  void Line(const std::vector<Point>& points, std::string_view colour, double width = 1);
  // Its last stretch is level or upright.
  void Arrow(const std::vector<Point>& points);
  void Dot(Point centre, std::string_view fill, std::string_view stroke, std::string_view tooltip);
  // One entry of a legend. Returns where the next may start.
  double Key(Point at, std::string_view colour, std::string_view text);

  std::string Finish(Point size, std::string_view title) const;

 private:
  std::string body_;
};

// Maps values to pixels.
struct Axis {
  // From 0 to a round number that is no less than `most`.
  static Axis Linear(double most, double from_pixel, double to_pixel);
  static Axis Logarithmic(double least, double most, double from_pixel, double to_pixel);

  double operator()(double value) const;
  double Least() const { return ticks.front(); }
  double Most() const { return ticks.back(); }

  double from_pixel = 0;
  double to_pixel = 0;
  bool logarithmic = false;
  std::vector<double> ticks;
};

void DrawGrid(Svg& svg, const Axis& x, std::string_view x_title, const Axis& y, std::string_view y_title);

}  // namespace edgemill::bench
