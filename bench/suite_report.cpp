#include "bench/suite_report.h"

#include <algorithm>

#include "bench/cpu/baseline.h"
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
  if (HasCpuRows(rows))
    remarks.push_back(std::string(kCpuCaveat) + (CpuName().empty() ? "" : " CPU: " + CpuName() + "."));
  return remarks;
}

}  // namespace

std::string SuiteText(Rows rows) {
  std::string text = RatesTable(WithMeans(rows)).Text() + "\n" + Caveat(rows) + "\n";
  for (const std::string& remark : Remarks(rows)) text += remark + "\n";
  return text;
}

std::string SuiteCsv(Rows rows) {
  Table table = RatesTable(rows);
  table.headings.pop_back();
  table.headings.insert(table.headings.end(), {"simulated", "timing", "clock_mhz", "sources", "vertices", "edges"});
  const bool has_model = std::ranges::count(rows, Platform::kModel, &Measurement::platform) != 0;
  if (has_model) table.headings.emplace_back("figures");
  for (size_t i = 0; i < rows.size(); ++i) {
    const Measurement& row = rows[i];
    const auto count = [](uint64_t number) { return number > 0 ? std::to_string(number) : ""; };
    std::vector<Table::Cell>& cells = table.rows[i];
    cells.back() = row.IsSimulated() ? "true" : "false";
    cells.insert(cells.end(), {std::string(row.schedule ? Name(row.timing) : ""),
                               row.schedule ? std::optional(row.schedule->clock_mhz) : std::nullopt, count(row.sources),
                               count(row.vertices), count(row.edges)});
    if (has_model) cells.emplace_back(Provenance(row));
  }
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
  AddPublishedFigures(page);
  return page.Finish();
}

}  // namespace edgemill::bench
