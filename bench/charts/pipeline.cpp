#include <fmt/core.h>

#include <algorithm>

#include "bench/charts/charts.h"
#include "bench/charts/svg.h"

namespace edgemill::bench {
namespace {

using enum ir::Module;

constexpr Point kBox{128, 58};
constexpr Point kPitch{150, 88};
constexpr double kGap = kPitch.y - kBox.y;
constexpr int kColumns = 6;

struct Band {
  std::string_view name;
  double api::Shares::*share;
  std::string_view colour;
  std::string_view meaning;
};

constexpr std::array<Band, 3> kBands{{{"busy", &api::Shares::busy, "#9ccbea", "passed something on"},
                                      {"blocked", &api::Shares::blocked, "#f5b063", "had no room ahead"},
                                      {"starved", &api::Shares::starved, "#eceff2", "had nothing to do"}}};

// The first row runs to the right and the others to the left, so that the pipeline's module 13 lies below its module
// 8, which feeds it.
Point Corner(auto module) {
  const int index = static_cast<int>(module) - 1;
  const int row = index / kColumns;
  const int column = row == 0 ? index : kColumns - row - index % kColumns;
  return {11 + kPitch.x * column, 56 + kPitch.y * row};
}

Point Top(auto module) { return {Corner(module).x + kBox.x / 2, Corner(module).y}; }
Point Bottom(auto module) { return {Top(module).x, Top(module).y + kBox.y}; }

void DrawLinks(Svg& svg, ir::EngineKind engine) {
  for (int number = 1; number < std::ssize(NumberedModules(engine)); ++number) {
    const Point from = Corner(number);
    const Point to = Corner(number + 1);
    if (from.y != to.y) continue;
    const double y = from.y + kBox.y / 2;
    svg.Arrow({{from.x + (from.x < to.x ? kBox.x : 0), y}, {to.x + (from.x < to.x ? 0 : kBox.x), y}});
  }
  const auto elbow = [&](Point from, Point to) {
    svg.Arrow({from, {from.x, to.y - kGap / 2}, {to.x, to.y - kGap / 2}, to});
  };
  if (engine == ir::EngineKind::kScheduled) return elbow(Bottom(ir::Stage::kButterfly), Top(ir::Stage::kLineProcess));
  elbow(Top(kEdgeScheduler), Top(kMemoryController));
  for (const auto& [from, to] : {std::pair(kEdgeScheduler, kEdgeTagger),
                                 {kMemoryController, kEdgeJoin},
                                 {kEdgeJoin, kOffsetPreprocess},
                                 {kNeighborReorder, kEdgeProcess}}) {
    elbow(Bottom(from), Top(to));
  }
}

void DrawModule(Svg& svg, int number, const Measurement& run) {
  const api::Shares& shares = run.modules.at(number - 1);
  const Point corner = Corner(number);
  double x = corner.x;
  for (const Band& band : kBands) {
    svg.Box({x, corner.y}, {kBox.x * shares.*band.share, kBox.y}, band.colour);
    x += kBox.x * shares.*band.share;
  }
  std::string name(NumberedModules(run.schedule->engine)[number - 1]);
  svg.Box(corner, kBox, "none", kInk, name == run.bottleneck ? 3.5 : 0.6);
  std::ranges::replace(name, '_', ' ');
  const double middle = Top(number).x;
  svg.Text({middle, corner.y + 16}, std::to_string(number), {.anchor = "middle", .bold = true});
  svg.Text({middle, corner.y + 32}, name, {.anchor = "middle", .size = 11});
  svg.Text({middle, corner.y + 49},
           fmt::format("{:.0f} / {:.0f} / {:.0f}%", 100 * shares.busy, 100 * shares.blocked, 100 * shares.starved),
           {.anchor = "middle", .size = 11});
}

}  // namespace

std::string PipelineChart(const Measurement& run) {
  Svg svg;
  double x = 12;
  for (const Band& band : kBands) x = svg.Key({x, 20}, band.colour, fmt::format("{}: {}", band.name, band.meaning));
  DrawLinks(svg, run.schedule->engine);
  for (int number = 1; number <= std::ssize(run.modules); ++number) DrawModule(svg, number, run);
  svg.Text({12, 316}, fmt::format("Bottleneck: {}: {}.", run.bottleneck, run.advice));
  svg.Text({12, 334}, fmt::format("Shares of the first pipeline's compute cycles ({}).", Provenance(run)),
           {.colour = kFaintInk});
  return svg.Finish({900, 346}, "The pipeline's modules, coloured by stalls");
}

}  // namespace edgemill::bench
