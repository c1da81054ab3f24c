#include "bench/explore/sweep_report.h"

#include <fmt/core.h>

#include "bench/charts/charts.h"
#include "bench/page.h"
#include "bench/runs_json.h"
#include "ir/schedule/schedule_json.h"
#include "support/files.h"

namespace edgemill::bench {
namespace {

Table PointsTable(const Front& front) {
  Table table;
  for (const ir::Tuning& tuning : front.points.front().tunings) table.headings.push_back(tuning.name);
  for (const Resource& resource : kResources) table.headings.emplace_back(resource.name);
  table.headings.insert(table.headings.end(), {"per_iteration", "per_run", "front", "status", "figures"});
  for (const SweepPoint& point : front.points) {
    std::vector<Table::Cell>& cells = table.rows.emplace_back();
    for (const ir::Tuning& tuning : point.tunings) cells.emplace_back(tuning.value);
    for (const Resource& resource : kResources)
      cells.emplace_back(point.Impossible() ? std::nullopt : std::optional(point.resources.*resource.amount));
    const std::string rank = &point == front.Best() ? "best" : front.Holds(point) ? "yes" : "";
    cells.insert(cells.end(), {point.run.mteps.per_iteration, point.run.mteps.per_run, rank, Name(point.run.status),
                               Provenance(point.run)});
  }
  return table;
}

std::vector<std::string> Remarks(const Front& front) {
  std::vector<std::string> remarks{fmt::format("{} Resources are estimated without synthesis.", kSimulationCaveat)};
  for (const SweepPoint& point : front.points) {
    if (point.InDoubt()) {
      remarks.push_back(point.run.design +
                        " is estimated to be over budget, so it stays off the front until `edgemill synth` passes it.");
    }
    if (!point.Impossible() && !point.departure.empty())
      remarks.push_back(fmt::format("{} is built as {}.", point.run.design, point.departure));
    if (point.run.mteps.per_run) continue;
    for (const std::string& note : point.run.notes)
      remarks.push_back(fmt::format("{} ({}): {}", point.run.design, Name(point.run.status), note));
  }
  return remarks;
}

}  // namespace

std::string SweepText(const Front& front) {
  std::string text = PointsTable(front).Text() + "\n";
  for (const std::string& remark : Remarks(front)) text += remark + "\n";
  return text;
}

std::string SweepCsv(const Front& front) { return PointsTable(front).Csv(); }

std::string SweepJson(const Front& front) {
  std::vector<Measurement> runs;
  Json points = Json::array();
  for (const SweepPoint& point : front.points) {
    runs.push_back(point.run);
    Json entry = RowJson(point.run);
    for (const ir::Tuning& tuning : point.tunings) entry["tunings"][tuning.name] = tuning.value;
    entry["resources"] = entry["file"] = nullptr;
    if (!point.Impossible()) {
      for (const Resource& kind : kResources) entry["resources"][std::string(kind.name)] = point.resources.*kind.amount;
      entry["file"] = point.file.string();
    }
    entry["over_budget"] = point.over_budget;
    entry["on_front"] = front.Holds(point);
    points.push_back(entry);
  }
  Json json = RunsJson(runs);
  json["resource"] = front.resource.name;
  json["points"] = points;
  json["best"] = front.Best() == nullptr ? Json() : ToJson(*front.Best()->run.schedule);
  return PrintJson(json);
}

std::string SweepPage(const Front& front) {
  const Measurement& first = front.points.front().run;
  Page page(fmt::format("Schedules for {} on {}", first.program, first.graph));
  page.Chart(FrontChart(front));
  page.Add(PointsTable(front));
  for (const std::string& remark : Remarks(front)) page.Paragraph(remark);
  if (const SweepPoint* best = front.Best()) {
    page.Heading("Where the best stalls: " + best->run.design);
    page.Chart(PipelineChart(best->run));
  }
  return page.Finish();
}

std::string SaveBest(const Front& front, const std::filesystem::path& folder) {
  const std::string schedule = folder / kBestFile;
  const std::string plot = folder / kPlotFile;
  const SweepPoint* best = front.Best();
  if (best == nullptr)
    return std::filesystem::exists(schedule) ? "\nNo point is best; " + schedule + " is an earlier sweep's.\n" : "";
  WriteFile(schedule, PrintJson(ToJson(best->run.schedule.value())));
  WriteFile(plot, FrontChart(front));
  return fmt::format("\nBest: {}, {} MTEPS per run ({}).\nIts schedule is {}, and the front is plotted in {}.\n",
                     best->run.design, Rounded(*best->run.mteps.per_run), Provenance(best->run), schedule, plot);
}

std::string Shortfall(const Front& front) {
  const auto unfinished =
      std::ranges::count_if(front.points, [](const SweepPoint& p) { return !p.Impossible() && !p.run.Ok(); });
  if (unfinished > 0)
    return fmt::format("{} of {} points failed or have not been run", unfinished, front.points.size());
  return front.Best() != nullptr ? "" : "every point was refused, may not quote its clock or may not fit";
}

}  // namespace edgemill::bench
