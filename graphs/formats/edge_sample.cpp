#include "graphs/formats/edge_sample.h"

#include <algorithm>

#include "edgemill/support/error.h"
#include "graphs/formats/fields.h"
#include "graphs/formats/headings.h"
#include "graphs/text/numbers.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {
namespace {

constexpr size_t kSampleRows = 100;
// A short edge list with a weight and a time is square by chance.
constexpr size_t kSmallestMatrix = 5;

// As NetworkX's write_edgelist ends a row by default. It quotes no name.
bool HasEmptyNetworkxData(std::string_view line) { return line.ends_with(" {}") && !line.ends_with(", {}"); }

void RefuseNetworkxData(const LineReader& lines) {
  const std::string_view line = Trim(lines.Line());
  if (line.ends_with('}') && line.find("{'") != std::string_view::npos)
    lines.Fail("edge data as a Python dictionary is not read; save with NetworkX's write_weighted_edgelist");
  if (HasEmptyNetworkxData(line) && Words(line).size() > 3)
    lines.Fail("spaces both separate these names and lie within them; save with NetworkX's delimiter='\\t'");
}

}  // namespace

bool IsNumber(std::string_view cell) { return IsReal(cell) || IsNumberWithComma(cell); }

size_t SampleRow::Width() const {
  return cells.rend() - std::find_if(cells.rbegin(), cells.rend(), [](const auto& cell) { return !cell.empty(); });
}

char FindEdgeDelimiter(LineReader preview, const ReadOptions& options) {
  std::vector<std::string> sample;
  for (bool quoted = false; sample.size() < kSampleRows && NextContent(preview, quoted ? "" : "#%");) {
    quoted ^= std::ranges::count(preview.Line(), '"') % 2 == 1;
    if (options.columns.empty()) RefuseNetworkxData(preview);
    if (preview.Line().find_first_not_of(" \t,;") != std::string_view::npos) sample.emplace_back(preview.Line());
  }
  if (!sample.empty() && std::ranges::all_of(sample, HasEmptyNetworkxData)) return kBlanks;
  for (const char delimiter : {';', ','}) {
    CellSplitter first_row(delimiter);
    if (sample.empty() || first_row.Split(sample.front()) != CellSplitter::Outcome::kDone) continue;
    const std::vector<std::string> cells(first_row.Cells().begin(), first_row.Cells().end());
    if (NamesEnds(cells) == Naming::kSure) return delimiter;
  }
  return FindDelimiter(sample);
}

Sample TakeSample(LineReader preview, char delimiter) {
  Sample sample;
  CellSplitter splitter(delimiter);
  const auto row = [&](bool opens_with_quote) {
    const auto cells = BeforeComment(splitter.Cells(), delimiter);
    return SampleRow{preview.Number(), {cells.begin(), cells.end()}, opens_with_quote};
  };
  while (sample.rows.size() < kSampleRows && NextContent(preview, "")) {
    if (HasCommentMark(preview.Line())) {
      splitter.Split(Trim(Trim(preview.Line()).substr(1)));
      if (sample.rows.empty()) sample.comment = row(false);
      continue;
    }
    const bool opens_with_quote = preview.Line().starts_with('"');
    try {
      splitter.SplitRow(preview);
    } catch (const UserError&) {
      continue;  // It may be a title, or cut short by the preview. If not, reading it reports it.
    }
    if (!splitter.AllEmpty()) sample.rows.push_back(row(opens_with_quote));
  }
  return sample;
}

bool MostHaveNumberAt(std::span<const SampleRow> rows, size_t column) {
  return std::ranges::count_if(rows, [=](const SampleRow& row) { return row.HasNumberAt(column); }) * 2 >
         std::ssize(rows);
}

bool IsMatrix(std::span<const SampleRow> rows) {
  const size_t width = rows.back().cells.size();
  const bool square = rows.size() <= width + 1 && (rows.size() + 1 >= width || width > kSampleRows);
  return square && width >= kSmallestMatrix && rows.size() > 1 && NamesEnds(rows.front().cells) == Naming::kNone &&
         std::ranges::all_of(rows.subspan(1), [&](const SampleRow& row) {
           return row.cells.size() == width && std::all_of(row.cells.begin() + 1, row.cells.end(), IsNumber);
         });
}

std::span<const std::string_view> BeforeComment(std::span<const std::string_view> cells, char delimiter) {
  if (delimiter != kBlanks || cells.size() <= 2) return cells;
  return {cells.begin(), std::find(cells.begin() + 2, cells.end(), "#")};
}

}  // namespace edgemill::graphs
