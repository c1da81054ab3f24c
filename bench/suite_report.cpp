#include "bench/suite_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "bench/cpu/baseline.h"
#include "bench/explore/front.h"
#include "bench/page.h"
#include "bench/runs_json.h"

namespace edgemill::bench {
namespace {

bool HasCpuRows(Rows rows) { return std::ranges::count(rows, Platform::kCpu, &Measurement::platform) != 0; }

// What a reader must know beside the caveat.
std::vector<std::string> Remarks(Rows rows) {
  std::vector<std::string> remarks;
  if (std::ranges::any_of(rows, &Measurement::sources))
    remarks.emplace_back("Over seeded sources, MTEPS are harmonic means and the time is the arithmetic mean.");
  for (const Measurement& row : rows) {
    if (!row.later_query_ms) continue;
    remarks.push_back(fmt::format(
        "{}: the graph was laid out once, in {} ms on this machine. The first query, which sends it, takes {} ms end "
        "to end, and each later one {} ms.",
        Subject(row), Rounded(row.layout_ms), Rounded(row.first_query_ms.value()), Rounded(*row.later_query_ms)));
  }
  if (HasCpuRows(rows))
    remarks.push_back(std::string(kCpuCaveat) + (CpuName().empty() ? "" : " CPU: " + CpuName() + "."));
  return remarks;
}

constexpr std::string_view kModulesCaveat =
    "Resources and delays are of the replaced modules alone, each synthesised by Yosys between registers. Cycles are "
    "the whole design's.";

// Its first three columns are those of the rates. It has no rows unless modules were replaced.
Table ModulesTable(Rows rows) {
  Table table{{"program", "graph", "design", "cycles"}};
  for (const Resource& resource : kResources) table.headings.emplace_back(resource.name);
  table.headings.emplace_back("delay_ns");
  if (std::ranges::none_of(rows, [](const Measurement& row) { return row.modules_cost.has_value(); })) return table;
  for (const Measurement& row : rows) {
    const auto known = [](bool is_known, double value) { return is_known ? std::optional(value) : std::nullopt; };
    const api::ModulesCost cost = row.modules_cost.value_or(api::ModulesCost());
    auto& cells = table.rows.emplace_back(std::vector<Table::Cell>{
        row.program, row.graph, row.design,
        known(row.compute_cycles > 0, static_cast<double>(row.compute_cycles) / std::max(1U, row.sources))});
    for (const Resource& resource : kResources)
      cells.emplace_back(known(row.modules_cost.has_value(), cost.resources.*resource.amount));
    cells.emplace_back(known(row.modules_cost.has_value(), cost.delay_ns));
  }
  return table;
}

}  // namespace

std::string SuiteText(Rows rows) {
  std::string text = RatesTable(WithMeans(rows)).Text() + "\n" + Caveat(rows) + "\n";
  for (const std::string& remark : Remarks(rows)) text += remark + "\n";
  if (const Table modules = ModulesTable(rows); !modules.rows.empty())
    text += fmt::format("\n{}\n{}\n", modules.Text(), kModulesCaveat);
  return text;
}

std::string SuiteCsv(Rows rows) {
  // Scripts may know the columns by their places, so the ratio comes later.
  Table table = RatesTable(rows, /*with_ratio=*/false);
  table.headings.pop_back();
  table.headings.insert(table.headings.end(), {"simulated", "timing", "clock_mhz", "sources", "vertices", "edges"});
  const bool has_model = std::ranges::count(rows, Platform::kModel, &Measurement::platform) != 0;
  if (has_model) table.headings.emplace_back("figures");
  if (HasCpuRows(rows)) table.headings.emplace_back("vs_cpu");
  for (size_t i = 0; i < rows.size(); ++i) {
    const Measurement& row = rows[i];
    const auto count = [](uint64_t number) { return number > 0 ? std::to_string(number) : ""; };
    std::vector<Table::Cell>& cells = table.rows[i];
    cells.back() = row.IsSimulated() ? "true" : "false";
    cells.insert(cells.end(), {std::string(row.schedule ? Name(row.timing) : ""),
                               row.schedule ? std::optional(row.schedule->clock_mhz) : std::nullopt, count(row.sources),
                               count(row.vertices), count(row.edges)});
    if (has_model) cells.emplace_back(Provenance(row));
    if (HasCpuRows(rows)) cells.emplace_back(row.vs_cpu);
  }
  const Table modules = ModulesTable(rows);
  const auto join = [](auto& left, const auto& right) { left.insert(left.end(), right.begin() + 3, right.end()); };
  if (!modules.rows.empty()) join(table.headings, modules.headings);
  for (size_t i = 0; i < modules.rows.size(); ++i) join(table.rows[i], modules.rows[i]);
  return table.Csv();
}

std::string SuiteJson(Rows rows) {
  Json json = RunsJson(rows);
  json["rows"] = json["geometric_means"] = Json::array();
  for (const Measurement& row : rows) json["rows"].push_back(RowJson(row));
  for (const Measurement& mean : GeometricMeans(rows)) json["geometric_means"].push_back(RowJson(mean));
  json["cpu"] = HasCpuRows(rows) ? Json{{"model", CpuName()}, {"method", kCpuCaveat}} : Json();
  return PrintJson(json);
}

std::string SuitePage(Rows rows) {
  Page page("Edgemill benchmarks");
  AddResults(page, rows, Remarks(rows));
  if (const Table modules = ModulesTable(rows); !modules.rows.empty()) {
    page.Heading("Replaced modules");
    page.Add(modules);
    page.Paragraph(kModulesCaveat);
  }
  AddPublishedFigures(page);
  return page.Finish();
}

}  // namespace edgemill::bench
