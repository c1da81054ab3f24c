#pragma once

#include <string>
#include <string_view>

#include "api/run/report.h"
#include "bench/measurement.h"
#include "bench/table.h"

namespace edgemill::bench {

// One HTML file with no script, which loads nothing.
class Page {
 public:
  explicit Page(std::string_view title);

  void Heading(std::string_view text);
  void Paragraph(std::string_view text);
  void Add(const Table& table) { body_ += table.Html(); }
  void Chart(const std::string& svg) { body_ += svg; }
  void FoldedChart(std::string_view summary, const std::string& svg, bool open);

  std::string Finish() const;

 private:
  std::string title_;
  std::string body_;
};

// The ratio to the CPU baseline has a column if there is one.
Table RatesTable(Rows rows, bool with_ratio = true);
// What each of the program's loops took, and what held it back.
Table LoopsTable(const rtlgen::Design& design, const api::Profile& profile);

// The bars, the table, each program's roofline, each run's pipeline and each design's schedule.
void AddResults(Page& page, Rows rows, const std::vector<std::string>& remarks = {});

// Other systems' figures as their authors give them, under the caveat that they do not compare with ours.
void AddPublishedFigures(Page& page);

// The run's loops and iterations, its MTEPS, its roofline and its pipeline coloured by stalls. A run that failed, or
// had no hardware, gets a page that says so.
std::string RunPage(const api::RunRecord& record);

}  // namespace edgemill::bench
