#include "bench/page.h"

#include <fmt/core.h>

#include <algorithm>

#include "api/run/bottleneck.h"
#include "bench/charts/charts.h"
#include "bench/runs_json.h"
#include "support/installation.h"

namespace edgemill::bench {
namespace {

constexpr std::string_view kHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.5 sans-serif; color: #1f2933; background: #fff; max-width: 1120px; margin: 2em auto; padding: 0 1em; }
h1, p, summary { overflow-wrap: anywhere; }
h2 { margin-top: 1.6em; border-bottom: 1px solid #d9dee4; }
svg { display: block; max-width: 100%; height: auto; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-size: 13px; }
th, td { padding: 3px 8px; text-align: left; vertical-align: top; border-bottom: 1px solid #eceff2; }
table:has(.number) { white-space: nowrap; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
summary { cursor: pointer; }
footer { margin-top: 3em; color: #616e7c; }
</style>
)";

void AddRooflines(Page& page, Rows rows) {
  std::string charts;
  for (const Group& of_program : GroupBy(rows, &Measurement::program)) charts += Roofline(of_program);
  if (charts.empty()) return;
  page.Heading("Roofline");
  page.Paragraph(
      "A line is a design's limit: its memory ports where it slopes, and its edge lanes where it is level. A dot is a "
      "graph; point at it for its figures. Dots count the edges that the hardware processed, in every sweep, over the "
      "whole run with its loading and saving.");
  page.Chart(charts);
}

void AddPipelines(Page& page, Rows rows) {
  std::string last_program;
  for (const Measurement& row : rows) {
    if (row.modules.empty()) continue;
    if (last_program.empty()) page.Heading("Where the pipeline stalls");
    page.FoldedChart(Subject(row), PipelineChart(row), row.program != last_program);
    last_program = row.program;
  }
}

void AddSchedules(Page& page, Rows rows) {
  Table table{{""}};
  for (const ir::Knob& knob : ir::Knobs()) table.rows.push_back({std::string(knob.name)});
  std::string board;
  for (const Measurement& row : rows) {
    const std::string heading = row.program + ", " + row.design;
    if (!row.schedule || std::ranges::count(table.headings, heading) != 0) continue;
    board = row.board;
    table.headings.push_back(heading);
    for (size_t i = 0; const ir::Knob& knob : ir::Knobs()) {
      auto& cells = table.rows[i++];
      if (knob.name == "engine") {
        cells.emplace_back(std::string(knob.Words()[static_cast<size_t>(row.schedule->engine)]));
      } else if (knob.AppliesTo(row.schedule->engine)) {
        cells.emplace_back(knob.Get(*row.schedule));
      } else {
        cells.emplace_back(std::string());
      }
    }
  }
  if (board.empty()) return;
  page.Heading("Designs, for the board " + board);
  page.Add(table);
}

void AddCauses(Page& page, const host::CyclesByCause& causes) {
  Table table{{"cause", "cycles"}};
  for (size_t cause = 0; const uint64_t cycles : causes)
    table.rows.push_back({std::string(host::kCauseNames[cause++]), static_cast<double>(cycles)});
  page.Heading("Modelled compute cycles, by cause");
  page.Add(table);
}

void AddProfile(Page& page, const api::RunRecord& record) {
  using Stretch = api::Profile::Stretch;
  const api::Profile& profile = *record.run.profile;
  const api::Bottleneck bottleneck = api::FindBottleneck(*record.design, record.run);
  page.Heading(record.run.IsModelled() ? "Where the modelled cycles go" : "Where the cycles go");
  page.Add(LoopsTable(*record.design, profile));
  page.Paragraph(fmt::format("Over the whole run the limit is {}: {}. {}", bottleneck.module, bottleneck.reason,
                             bottleneck.setting.empty()
                                 ? "No setting is likely to help."
                                 : "The setting most likely to help is " + bottleneck.setting + "."));
  if (profile.has_frontier) page.Chart(IterationsChart(profile, &Stretch::frontier, "frontier: vertices changed"));
  page.Chart(IterationsChart(profile, &Stretch::edges, "edges processed"));
  page.Chart(IterationsChart(profile, &Stretch::cycles, "cycles"));
}

}  // namespace

Page::Page(std::string_view title) : title_(Escape(title)) {}

void Page::Heading(std::string_view text) { body_ += "<h2>" + Escape(text) + "</h2>\n"; }

void Page::Paragraph(std::string_view text) { body_ += "<p>" + Escape(text) + "</p>\n"; }

void Page::FoldedChart(std::string_view summary, const std::string& svg, bool open) {
  body_ += fmt::format("<details{}><summary>{}</summary>\n{}</details>\n", open ? " open" : "", Escape(summary), svg);
}

std::string Page::Finish() const {
  return fmt::format(
      "{0}<title>{1}</title>\n</head>\n<body>\n<h1>{1}</h1>\n{2}<footer>Edgemill {3}</footer>\n</body>\n</html>\n",
      kHead, title_, body_, Version());
}

Table RatesTable(Rows rows, bool with_ratio) {
  Table table{{"program", "graph", "design", "compute_ms"}};
  for (const Metric& metric : kMetrics) table.headings.emplace_back(metric.name);
  const bool has_cpu = with_ratio && std::ranges::count(rows, Platform::kCpu, &Measurement::platform) != 0;
  if (has_cpu) table.headings.emplace_back("vs_cpu");
  table.headings.insert(table.headings.end(), {"status", "figures"});
  for (const Measurement& row : rows) {
    auto& cells =
        table.rows.emplace_back(std::vector<Table::Cell>{row.program, row.graph, row.design, row.milliseconds});
    for (const Metric& metric : kMetrics) cells.emplace_back(row.Rate(metric));
    if (has_cpu) cells.emplace_back(row.vs_cpu);
    cells.emplace_back(Name(row.status));
    cells.emplace_back(Provenance(row) + (row.sources > 0 ? fmt::format(", {} sources", row.sources) : ""));
  }
  return table;
}

Table LoopsTable(const rtlgen::Design& design, const api::Profile& profile) {
  Table table{{"loop", "line", "runs", "cycles", "edges", "bytes", "limit", "try"}};
  for (const api::Profile::Loop& loop : profile.loops) {
    const api::Bottleneck limit = api::FindBottleneck(design, loop).value_or(api::Bottleneck());
    std::string kind(Name(loop.kind));
    for (uint32_t level = 0; level < loop.depth; ++level) kind.insert(0, ". ");
    auto& cells = table.rows.emplace_back(std::vector<Table::Cell>{kind, ToString(loop.where)});
    for (const uint64_t count : {loop.runs, loop.counters.cycles.compute, loop.edges, loop.Bytes()})
      cells.emplace_back(static_cast<double>(count));
    cells.insert(cells.end(), {std::string(limit.module), limit.setting});
  }
  return table;
}

void AddResults(Page& page, Rows rows, const std::vector<std::string>& remarks) {
  page.Heading("MTEPS");
  if (rows.front().platform != Platform::kCard) page.Paragraph(Caveat(rows));
  page.Chart(MtepsBars(rows));
  page.Add(RatesTable(WithMeans(rows)));
  std::string meanings = "MTEPS are millions of traversed edges a second.";
  for (const Metric& metric : kMetrics) meanings += fmt::format(" {}: {}.", metric.name, metric.meaning);
  page.Paragraph(meanings);
  for (const std::string& remark : remarks) page.Paragraph(remark);
  for (const Measurement& row : rows) {
    for (const std::string& note : row.notes) page.Paragraph(Subject(row) + ": " + note);
  }
  AddRooflines(page, rows);
  AddPipelines(page, rows);
  AddSchedules(page, rows);
}

std::string RunPage(const api::RunRecord& record) {
  const Measurement run = FromRecord(record);
  Page page(fmt::format("{} on {}", run.program, run.graph));
  page.Paragraph(fmt::format("Vertices: {}. Edges: {}. Iterations: {}. Status: {}{}.", run.vertices, run.edges,
                             record.run.results.iterations, Name(run.status),
                             record.run.verified ? ", verified against the reference interpreter" : ""));
  if (run.schedule) {
    if (!record.design->replaced.empty())
      page.Paragraph("In this design, " + DescribeReplacements(*record.design) + ".");
    if (record.run.profile) AddProfile(page, record);
    AddResults(page, {&run, 1});
    if (record.run.IsModelled()) AddCauses(page, *record.run.hardware->causes);
  } else {
    page.Paragraph("The reference interpreter ran this program, so there are no cycles to show.");
    for (const std::string& note : run.notes) page.Paragraph(note);
  }
  return page.Finish();
}

}  // namespace edgemill::bench
