#include "bench/explore/sweep_report.h"

#include <fmt/format.h>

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
  const bool has_model = std::ranges::any_of(front.points, &PointRuns::are_wanted, &SweepPoint::modelled);
  if (has_model) table.headings.emplace_back("modelled_per_run");
  for (const SweepPoint& point : front.points) {
    std::vector<Table::Cell>& cells = table.rows.emplace_back();
    for (const ir::Tuning& tuning : point.tunings) cells.emplace_back(tuning.value);
    for (const Resource& resource : kResources)
      cells.emplace_back(point.Impossible() ? std::nullopt : std::optional(point.resources.*resource.amount));
    const std::string rank = &point == front.Best() ? "best" : front.Holds(point) ? "yes" : "";
    cells.insert(cells.end(), {point.Run().mteps.per_iteration, point.Run().mteps.per_run, rank,
                               Name(point.Run().status), Provenance(point.Run())});
    if (has_model) cells.emplace_back(point.modelled.all.mteps.per_run);
  }
  return table;
}

std::vector<Measurement> AllRuns(const Front& front) {
  std::vector<Measurement> runs;
  for (const SweepPoint& point : front.points) {
    for (const PointRuns* of_backend : {&point.simulated, &point.modelled})
      std::ranges::transform(of_backend->graphs, std::back_inserter(runs), &PointRuns::OnGraph::run);
  }
  return runs;
}

std::vector<std::string> GraphsOf(const Front& front) {
  std::vector<std::string> graphs;
  for (const Group& runs : GroupBy(AllRuns(front), &Measurement::graph)) graphs.push_back(runs.front().graph);
  return graphs;
}

std::vector<std::string> Remarks(const Front& front) {
  const std::vector<Measurement> runs = AllRuns(front);
  const bool has_replaced = std::ranges::any_of(runs, [](const Measurement& run) { return !run.replaced.empty(); });
  std::vector<std::string> remarks{Caveat(runs) + " Resources are estimated without synthesis" +
                                   (has_replaced ? ", but for those of replaced modules." : ".")};
  if (const std::vector<std::string> graphs = GraphsOf(front); graphs.size() > 1)
    remarks.push_back(fmt::format("MTEPS are geometric means over {}.", fmt::join(graphs, ", ")));
  for (const SweepPoint& point : front.points) {
    if (point.InDoubt()) {
      remarks.push_back(point.Run().design +
                        " is estimated to be over budget, so it stays off the front until `edgemill synth` passes it.");
    }
    if (!point.Impossible() && !point.departure.empty())
      remarks.push_back(fmt::format("{} is built as {}.", point.Run().design, point.departure));
    if (point.Run().mteps.per_run) continue;
    for (const std::string& note : point.Run().notes)
      remarks.push_back(fmt::format("{} ({}): {}", point.Run().design, Name(point.Run().status), note));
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
  Json points = Json::array();
  for (const SweepPoint& point : front.points) {
    Json entry = RowJson(point.Run());
    for (const ir::Tuning& tuning : point.tunings) entry["tunings"][tuning.name] = tuning.value;
    entry["resources"] = entry["file"] = entry["files"] = nullptr;
    if (!point.Impossible()) {
      for (const Resource& kind : kResources) entry["resources"][std::string(kind.name)] = point.resources.*kind.amount;
      for (const PointRuns::OnGraph& graph : point.Shown().graphs) entry["files"].push_back(graph.file.string());
      entry["file"] = entry["files"].front();
    }
    entry["modelled_mteps"] = point.modelled.are_wanted ? RowJson(point.modelled.all)["mteps"] : Json();
    entry["over_budget"] = point.over_budget;
    entry["on_front"] = front.Holds(point);
    points.push_back(entry);
  }
  Json json = RunsJson(AllRuns(front));
  json["resource"] = front.resource.name;
  json["points"] = points;
  json["best"] = front.Best() == nullptr ? Json() : ToJson(*front.Best()->Run().schedule);
  return PrintJson(json);
}

std::string SweepPage(const Front& front) {
  const Measurement& first = front.points.front().Run();
  Page page(fmt::format("Schedules for {} on {}", first.program, fmt::join(GraphsOf(front), ", ")));
  page.Chart(FrontChart(front));
  page.Add(PointsTable(front));
  for (const std::string& remark : Remarks(front)) page.Paragraph(remark);
  if (const SweepPoint* best = front.Best()) {
    page.Heading("Where the best stalls: " + best->Run().design);
    for (const PointRuns::OnGraph& graph : best->simulated.graphs)
      page.FoldedChart(graph.run.graph, PipelineChart(graph.run), &graph == &best->simulated.graphs.front());
  }
  return page.Finish();
}

std::string SaveBest(const Front& front, const std::filesystem::path& folder) {
  const std::string schedule = folder / kBestFile;
  const std::string plot = folder / kPlotFile;
  const SweepPoint* best = front.Best();
  if (front.is_modelled && !front.Members().empty()) {
    WriteFile(plot, FrontChart(front));
    return fmt::format(
        "\nThe modelled front is plotted in {}. Only a simulated point can be best, so {} was not written.\n", plot,
        schedule);
  }
  if (best == nullptr)
    return std::filesystem::exists(schedule) ? "\nNo point is best; " + schedule + " is an earlier sweep's.\n" : "";
  WriteFile(schedule, PrintJson(ToJson(best->Run().schedule.value())));
  WriteFile(plot, FrontChart(front));
  return fmt::format("\nBest: {}, {} MTEPS per run ({}).\nIts schedule is {}, and the front is plotted in {}.\n",
                     best->Run().design, Rounded(*best->Run().mteps.per_run), Provenance(best->Run()), schedule, plot);
}

std::string Shortfall(const Front& front) {
  const auto unfinished = std::ranges::count_if(front.points, &SweepPoint::Unfinished);
  if (unfinished > 0)
    return fmt::format("{} of {} points failed or have not been run", unfinished, front.points.size());
  return !front.Members().empty() ? "" : "every point was refused, may not quote its clock or may not fit";
}

}  // namespace edgemill::bench
