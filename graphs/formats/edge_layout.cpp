#include "graphs/formats/edge_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "edgemill/support/error.h"
#include "graphs/formats/edge_sample.h"
#include "graphs/formats/headings.h"
#include "graphs/text/numbers.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {
namespace {

using Row = SampleRow;
using Rows = std::span<const Row>;

constexpr size_t kMaxTitleRows = 20;

// Whether the row's cells turn up again as ids. A second copy of the whole row does not count.
bool Recurs(const Row& row, Rows later) {
  const auto in_row = [&](const std::string& cell) {
    return !cell.empty() && std::ranges::count(row.cells, cell) != 0;
  };
  return std::ranges::any_of(later, [&](const Row& other) {
    return other.cells != row.cells &&
           std::ranges::any_of(std::span(other.cells).first(std::min<size_t>(2, other.cells.size())), in_row);
  });
}

// pandas's header for unnamed columns, perhaps above its row numbers.
bool IsNumberedHeader(std::span<const std::string> cells) {
  if (!cells.empty() && cells[0].empty()) cells = cells.subspan(1);
  return cells.size() >= 2 && cells[0] == "0" && cells[1] == "1";
}

bool HasHeadings(const Row& row, const std::vector<std::string>& wanted) {
  const auto is_heading = [](const std::string& column) { return !ParseUnsigned(column); };
  return std::ranges::any_of(wanted, is_heading) && std::ranges::all_of(wanted, [&](const std::string& column) {
           return !is_heading(column) || FindColumn(row.cells, column);
         });
}

// A row of words above a column of numbers, or above pandas's row numbers.
bool HeadsNumbers(const Row& row, Rows later) {
  if (std::ranges::any_of(row.cells, IsNumber) || Recurs(row, later)) return false;
  for (size_t column = 0; column < std::min<size_t>(row.Width(), 3); ++column) {
    if ((column == 0 || !row.cells[column].empty()) && MostHaveNumberAt(later, column)) return true;
  }
  return false;
}

// The rows above a table whose width is not the table's, and which open with text.
size_t CountTitles(Rows rows) {
  const size_t width = rows[rows.size() / 2 + rows.size() / 4].Width();
  size_t titles = 0;
  while (titles + 1 < rows.size() && titles < kMaxTitleRows && !rows[titles].HasNumberAt(0) &&
         rows[titles].Width() != width)
    ++titles;
  return titles;
}

// R's write.table puts no heading above its row names. This adds an empty one, as its write.csv does.
void HeadRowNames(std::span<Row> rows, const LineReader& lines, const ReadOptions& options) {
  Row& header = rows.front();
  const size_t headings = header.cells.size();
  if (rows.size() < 2 || headings < 2 || options.header == false || std::ranges::any_of(header.cells, IsNumber)) return;
  std::set<std::string_view> names;
  for (const Row& row : rows.subspan(1)) {
    if (row.cells.size() != headings + 1 || row.cells.back().empty() || !names.insert(row.cells.front()).second) return;
  }
  const bool quoted = std::ranges::all_of(rows, &Row::opens_with_quote);
  if (!quoted && NamesEnds(header.cells) == Naming::kNone && !HasHeadings(header, options.columns)) return;
  if (!quoted && options.columns.empty()) {
    RefuseAt(lines.Place(header.line),
             "the header is one cell short, so column 1 may hold ids or row names; choose with --columns, such as "
             "1,2,3 or 2,3");
  }
  header.cells.insert(header.cells.begin(), "");
}

// Sets the header and the preamble, and returns the rows below them.
Rows FindHeader(Rows rows, const ReadOptions& options, EdgeLayout& layout) {
  const auto take = [&](size_t index, bool in_doubt) {
    layout.header = rows[index].cells;
    layout.preamble_lines = layout.header_line = rows[index].line;
    layout.titles = index;
    layout.header_in_doubt = in_doubt && !options.header;
    return rows.subspan(index + 1);
  };
  if (options.header == false) return rows;
  const size_t titles = CountTitles(rows);
  for (size_t i = 0; i < std::min(rows.size(), kMaxTitleRows) && !(rows[i].HasNumberAt(0) && rows[i].HasNumberAt(1));
       ++i) {
    // Cut at its blanks, a title such as "Flights from Rome to Oslo" would pass for a header.
    if (layout.delimiter == kBlanks && i < titles) continue;
    const Naming naming = NamesEnds(rows[i].cells);
    if (naming == Naming::kSure || HasHeadings(rows[i], options.columns) || IsNumberedHeader(rows[i].cells))
      return take(i, false);
    if (naming == Naming::kLikely && i <= titles && !Recurs(rows[i], rows.subspan(i + 1))) return take(i, true);
  }
  const Rows table = rows.subspan(titles);
  const bool numbers_head_names =
      IsNumberedHeader(table.front().cells) && table.size() > 1 &&
      std::ranges::none_of(table.subspan(1), [](const Row& row) { return row.HasNumberAt(0) || row.HasNumberAt(1); });
  if (options.header == true || numbers_head_names || HeadsNumbers(table.front(), table.subspan(1)))
    return take(titles, true);
  // Among names, a row of another width may as well be a broken edge.
  if (titles == 0 || !MostHaveNumberAt(table, 0) || !MostHaveNumberAt(table, 1)) return rows;
  layout.titles = titles;
  layout.preamble_lines = rows[titles - 1].line;
  return table;
}

void FindWidth(Rows rows, EdgeLayout& layout) {
  const Row first = layout.header.empty() ? rows.front() : Row{layout.header_line, layout.header};
  layout.width = std::max<size_t>(2, first.Width());
  layout.width_line = first.line;
  for (const Row& row : rows) {
    if (row.cells.size() == first.cells.size()) layout.width = std::max(layout.width, row.Width());
  }
}

void UseGivenColumns(const std::vector<std::string>& given, const std::string& place, EdgeLayout& layout) {
  std::vector<size_t> columns;
  for (const std::string& column : given) {
    const std::optional<uint64_t> number = ParseUnsigned(column);
    const std::optional<size_t> index = number ? *number - 1 : FindColumn(layout.header, column);
    if (!index || *index >= layout.width) {
      RefuseAt(place, "there is no column {}; --columns takes headings, or numbers from 1 to {}", Quote(column),
               layout.width);
    }
    if (std::ranges::count(columns, *index) != 0)
      throw UserError(fmt::format("--columns names {} twice", Quote(column)));
    columns.push_back(*index);
  }
  if (columns.size() != 2 && columns.size() != 3)
    throw UserError("--columns takes SOURCE,TARGET or SOURCE,TARGET,WEIGHT");
  layout.source = columns[0];
  layout.target = columns[1];
  if (columns.size() == 3) layout.weight = columns[2];
}

void UseNamedColumns(const std::string& place, EdgeLayout& layout) {
  const std::vector<std::string>& header = layout.header;
  auto [source, target] = FindEndColumns(header);
  if (layout.width > 2) layout.weight = FindColumn(header, Role::kWeight);
  for (const std::optional<size_t> column : {source, target, layout.weight}) {
    if (!column || !IsRepeated(header, *column)) continue;
    RefuseAt(place, "two columns are headed {}; choose by number with --columns", Quote(header[*column]));
  }
  const bool half_named = source.has_value() != target.has_value();
  // An end that no heading names is the first column that is free.
  const bool first_is_label =
      header[0].empty() || FindColumn(header, Role::kRowNumber) == 0U || FindColumn(header, Role::kTime) == 0U;
  const bool skip_first = first_is_label && layout.width > (layout.weight ? 3 : 2);
  for (size_t column = skip_first ? 1 : 0; !source || !target; ++column) {
    if (column != source && column != target && column != layout.weight) (source ? target : source) = column;
  }
  if (half_named && *target != *source + 1)
    RefuseAt(place, "the header names only one end of an edge; name both with --columns");
  layout.source = *source;
  layout.target = *target;
  if (IsNumberedHeader(header) && layout.width > layout.target + 1) layout.weight = layout.target + 1;
}

void FindColumns(Rows rows, const std::string& place, const ReadOptions& options, EdgeLayout& layout) {
  if (!options.columns.empty()) return UseGivenColumns(options.columns, place, layout);
  if (!layout.header.empty()) return UseNamedColumns(place, layout);
  const bool may_be_weighted = layout.width > 2 || options.format == Format::kEdges;
  const bool labelled = std::ranges::any_of(rows, [](const Row& row) { return row.Width() > 2; }) &&
                        std::ranges::none_of(rows, [](const Row& row) { return row.HasNumberAt(2); });
  if (may_be_weighted && !labelled) layout.weight = 2;
}

bool IsArrow(const Row& row) { return row.Width() > 2 && (row.cells[1] == "->" || row.cells[1] == "--"); }

bool IgnoresNumbers(Rows rows, const EdgeLayout& layout) {
  for (size_t column = 0; column < layout.header.size(); ++column) {
    const bool is_row_number = layout.header[column].empty() || FindColumn(layout.header, Role::kRowNumber) == column;
    const bool is_end = column == layout.source || column == layout.target;
    if (!is_row_number && !is_end && MostHaveNumberAt(rows, column)) return true;
  }
  return false;
}

std::string_view DelimiterName(char delimiter) {
  const auto* const named = std::ranges::find(kDelimiterNames, delimiter, &std::pair<std::string_view, char>::second);
  return delimiter == kBlanks ? "blank" : named == kDelimiterNames.end() ? "bar" : named->first;
}

}  // namespace

EdgeLayout FindEdgeLayout(LineReader& lines, const ReadOptions& options) {
  EdgeLayout layout;
  layout.delimiter = options.delimiter ? *options.delimiter : FindEdgeDelimiter(lines.Preview(), options);
  Sample sample = TakeSample(lines.Preview(), layout.delimiter);
  if (sample.rows.empty()) {
    layout.delimiter = options.delimiter.value_or(kBlanks);
    layout.numeric_ids = true;
    return layout;
  }
  if (options.columns.empty() && options.format != Format::kEdges && IsMatrix(sample.rows)) {
    RefuseAt(lines.Place(sample.rows.front().line),
             "this looks like an adjacency matrix; save it as Matrix Market or an edge list, or pass --format edges if "
             "each row is an edge");
  }
  HeadRowNames(sample.rows, lines, options);
  const Rows rows = FindHeader(sample.rows, options, layout);
  const Row& comment = sample.comment;
  if (layout.header.empty() && options.header != false && comment.Width() == rows.front().Width() &&
      (NamesEnds(comment.cells) == Naming::kSure || HasHeadings(comment, options.columns))) {
    layout.header = comment.cells;
    layout.header_line = comment.line;
    layout.preamble_lines = std::max(layout.preamble_lines, comment.line);
  }
  FindWidth(rows, layout);
  FindColumns(rows, lines.Place(layout.width_line), options, layout);
  if (options.columns.empty() && std::ranges::all_of(rows, IsArrow) && !rows.empty())
    RefuseAt(lines.Place(rows.front().line), "column 2 holds an arrow, not an id; pass --columns 1,3");
  layout.numeric_ids = MostHaveNumberAt(rows, layout.source) && MostHaveNumberAt(rows, layout.target);
  layout.may_hide_weights = !layout.weight && options.columns.empty() && IgnoresNumbers(rows, layout);
  return layout;
}

std::string Describe(const EdgeLayout& layout) {
  const auto name = [&](size_t column) {
    return column < layout.header.size() && !layout.header[column].empty() ? Quote(layout.header[column])
                                                                           : fmt::format("column {}", column + 1);
  };
  std::string text = fmt::format("separated by {}s", DelimiterName(layout.delimiter));
  if (layout.titles != 0) text += fmt::format("; title rows skipped: {}", layout.titles);
  text += layout.header.empty() ? "; no header" : fmt::format("; header on line {}", layout.header_line);
  text += fmt::format("; from {} to {}, ", name(layout.source), name(layout.target));
  text += layout.weight ? "weight in " + name(*layout.weight) : "no weights";
  constexpr size_t kMostListed = 6;
  std::vector<std::string> ignored;
  for (size_t column = 0; column < layout.width && ignored.size() <= kMostListed; ++column) {
    if (column == layout.source || column == layout.target || column == layout.weight) continue;
    ignored.push_back(ignored.size() == kMostListed ? "and more" : name(column));
  }
  return ignored.empty() ? text : fmt::format("{}; ignored: {}", text, fmt::join(ignored, ", "));
}

}  // namespace edgemill::graphs
