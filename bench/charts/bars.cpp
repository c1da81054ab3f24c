#include <fmt/core.h>

#include <algorithm>

#include "bench/charts/charts.h"
#include "bench/charts/svg.h"
#include "bench/table.h"

namespace edgemill::bench {
namespace {

constexpr double kWidth = 900;
constexpr double kLeft = 190;
constexpr double kRight = 630;  // Leaves room for the longest bar's caption.
constexpr double kBarPitch = 17;

// Keeps the end of a path, where its name is.
std::string Shortened(const std::string& label) {
  constexpr size_t kLongest = 24;
  if (label.size() <= kLongest) return label;
  size_t start = label.size() - kLongest + 3;
  while (start < label.size() && (label[start] & 0xc0) == 0x80) ++start;
  return "..." + label.substr(start);
}

class Bars {
 public:
  explicit Bars(Rows rows) {
    double x = 12;
    for (const Group& runs : GroupBy(rows, &Measurement::design)) {
      designs_.push_back(runs.front().design);
      x = svg_.Key({x, y_}, Colour(runs.front()), designs_.back());
    }
  }

  void AddProgram(std::vector<Measurement> rows) {
    const Metric& metric = Headline(rows);
    const bool over_sources = std::ranges::any_of(rows, &Measurement::sources);
    rows = WithMeans(rows);
    std::erase_if(rows, [&](const Measurement& row) { return row.Ok() && !row.Rate(metric); });
    if (rows.empty()) return;
    svg_.Text({12, y_ += 32}, rows.front().program, {.size = 15, .bold = true});
    svg_.Text({12, y_ += 17},
              fmt::format("MTEPS, {}: {}{}", metric.name, metric.meaning,
                          over_sources ? "; harmonic mean over seeded sources" : ""),
              {.colour = kFaintInk});
    double most = 0;
    for (const Measurement& row : rows) most = std::max(most, row.Rate(metric).value_or(0));
    for (const Group& of_graph : GroupBy(rows, &Measurement::graph))
      AddGroup(of_graph, metric, most > 0 ? (kRight - kLeft) / most : 0);
  }

  std::string Finish() const { return svg_.Finish({kWidth, y_ + 14}, "MTEPS by program, graph and design"); }

 private:
  std::string_view Colour(const Measurement& row) const {
    if (row.platform == Platform::kCpu) return kFaintInk;
    return SeriesColour(std::ranges::find(designs_, row.design) - designs_.begin());
  }

  void AddGroup(Rows rows, const Metric& metric, double pixels_a_unit) {
    const double top = y_ += 10;
    for (const Measurement& row : rows) {
      const double length = pixels_a_unit * row.Rate(metric).value_or(0);
      svg_.Box({kLeft, y_ + 1}, {length, kBarPitch - 2}, Colour(row));
      const std::string figure = row.Ok() ? Rounded(*row.Rate(metric)) : Name(row.status);
      svg_.Text({kLeft + length + 6, y_ + 13}, fmt::format("{} ({})", figure, Provenance(row)), {.size = 11});
      y_ += kBarPitch;
    }
    svg_.Line({{kLeft, top}, {kLeft, y_}}, kFaintInk);
    svg_.Text({kLeft - 8, (top + y_) / 2 + 4}, Shortened(rows.front().graph), {"end"});
  }

  std::vector<std::string> designs_;
  Svg svg_;
  double y_ = 22;
};

}  // namespace

std::string MtepsBars(Rows rows) {
  Bars bars(rows);
  for (const Group& of_program : GroupBy(rows, &Measurement::program)) bars.AddProgram(of_program);
  return bars.Finish();
}

}  // namespace edgemill::bench
