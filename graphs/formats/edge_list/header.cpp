#include "graphs/formats/edge_list/header.h"

#include <ranges>

#include "graphs/text/headings.h"
#include "graphs/text/numbers.h"

namespace edgemill::graphs {
namespace {

constexpr size_t kMaxTitleRows = 20;

// Whether the row's first cells turn up again. A second copy of the whole row does not count.
bool Recurs(const SampleRow& row, SampleRows later) {
  return std::ranges::any_of(later, [&](const SampleRow& other) {
    const auto in_row = [&](size_t column) {
      return !other.At(column).empty() && std::ranges::count(row.cells, other.At(column)) != 0;
    };
    return other.cells != row.cells && (in_row(0) || in_row(1) || in_row(2));
  });
}

// Words that occur nowhere below, and that stand above numbers or are known as headings. Or pandas's, above names.
bool IsPlainHeader(const SampleRow& row, SampleRows later) {
  const auto numbers_below = [&](size_t column) { return MostHaveNumberAt(later, column); };
  if (IsNumberedHeader(row)) return KindOf(later, 0) == CellKind::kName && KindOf(later, 1) == CellKind::kName;
  if (std::ranges::any_of(row.cells, IsNumber) || Recurs(row, later)) return false;
  const EndColumns ends = FindEndColumns(row.cells);
  const auto is_known = [&](Role role) { return row.width > 2 && FindColumn(row.cells, role); };
  const auto is_headed = [&](size_t column) {
    return (column == 0 || !row.At(column).empty()) && numbers_below(column);
  };
  return std::ranges::any_of(std::views::iota(size_t{0}, row.width), is_headed) || is_known(Role::kWeight) ||
         is_known(Role::kDetail) || (ends.source && ends.target && row.cells[*ends.source].size() > 1) ||
         FindColumn(row.cells, "source") || FindColumn(row.cells, "target");
}

// A title opens with text, and is not as wide as the table. A last column of notes makes some of a table's rows wider.
size_t CountTitles(SampleRows rows) {
  const SampleRow& usual = rows[rows.size() / 2 + rows.size() / 4];
  const auto is_of_table = [&](const SampleRow& row, SampleRows later) {
    if (IsNumber(row.At(0)) || row.width == usual.width) return true;
    return row.width > usual.width &&
           (row.cells.size() == usual.cells.size() || std::ranges::count(later, row.width, &SampleRow::width) != 0);
  };
  size_t titles = 0;
  while (titles + 1 < rows.size() && titles < kMaxTitleRows && !is_of_table(rows[titles], rows.subspan(titles + 1)))
    ++titles;
  return titles;
}

bool IsSurelyEdge(SampleRows rows, size_t index) {
  return IsNumber(rows[index].At(0)) || Recurs(rows[index], rows.subspan(index + 1));
}

// A header that leaves a column unheaded, or heads one that no row reaches, was counted among the titles.
std::optional<size_t> HeaderAmongTitles(const Sample& sample, size_t titles, const ReadOptions& options) {
  const SampleRows rows = sample.rows;
  if (sample.dialect.delimiter == kBlanks) return std::nullopt;
  for (size_t i = titles; i-- > 0 && rows[i].width >= 2;) {
    if (IsSurelyEdge(rows, i) || std::ranges::any_of(rows[i].cells, IsNumber)) continue;
    return options.header == true || IsPlainHeader(rows[i], rows.subspan(i + 1)) ? std::optional(i) : std::nullopt;
  }
  return std::nullopt;
}

bool IsCommentedHeader(const Sample& sample, const ReadOptions& options) {
  const SampleRow& comment = sample.comment;
  const bool is_not_prose = sample.dialect.delimiter != kBlanks || ArePartners(comment.At(0), comment.At(1));
  return comment.width == sample.rows[0].width &&
         (IsSureHeader(comment, options) || (is_not_prose && IsPlainHeader(comment, sample.rows)));
}

std::optional<size_t> FindHeaderRow(const Sample& sample, size_t titles, const Position& file,
                                    const ReadOptions& options) {
  const SampleRows rows = sample.rows;
  for (size_t i = 0; i < std::min(rows.size(), kMaxTitleRows); ++i) {
    // Cut at its blanks, a title such as "Flights from Rome to Oslo" would pass for a header.
    if ((sample.dialect.delimiter != kBlanks || i >= titles) && IsSureHeader(rows[i], options)) return i;
    if (i >= titles && IsSurelyEdge(rows, i)) break;
  }
  if (IsPlainHeader(rows[titles], rows.subspan(titles + 1))) return titles;
  if (const std::optional<size_t> above = HeaderAmongTitles(sample, titles, options)) {
    if (options.header == true && !IsSurelyEdge(rows, titles) && !IsPlainHeader(rows[*above], rows.subspan(*above + 1)))
      RefuseAt(file.Place(rows[*above].line),
               "the header may be this row or the one on line {}; name the ends by their headings with --columns",
               rows[titles].line);
    return above;
  }
  return options.header == true ? std::optional(titles) : std::nullopt;
}

}  // namespace

Preamble FindPreamble(const Sample& sample, const Position& file, const ReadOptions& options) {
  const SampleRows rows = sample.rows;
  const size_t titles = CountTitles(rows);
  if (const std::optional<size_t> at = FindHeaderRow(sample, titles, file, options))
    return {.header = rows[*at], .titles = *at, .rows = *at + 1, .last_line = rows[*at].line};
  if (IsCommentedHeader(sample, options)) return {.header = sample.comment, .last_line = sample.comment.line};
  // Among names, a row of another width may as well be a broken edge.
  const SampleRows table = rows.subspan(titles);
  if (titles == 0 || !MostHaveNumberAt(table, 0) || !MostHaveNumberAt(table, 1)) return {};
  return {.titles = titles, .rows = titles, .last_line = rows[titles - 1].line};
}

void HeadRowNames(std::span<SampleRow> rows, const Position& file, const ReadOptions& options) {
  SampleRow& header = rows.front();
  const auto is_longer = [&](const SampleRow& row) { return row.width == header.cells.size() + 1; };
  if (rows.size() < 2 || header.width < 2 || std::ranges::any_of(header.cells, IsNumber) ||
      !std::ranges::all_of(rows.subspan(1), is_longer))
    return;
  const bool quoted = std::ranges::all_of(rows, &SampleRow::opens_with_quote);
  if (!quoted && !IsSureHeader(header, options)) return;
  if (!quoted && options.columns.empty()) {
    RefuseAt(file.Place(header.line),
             "the header is one cell short, so column 1 may hold ids or row names; choose with --columns, such as "
             "1,2,3 or 2,3");
  }
  header.cells.insert(header.cells.begin(), "");
  ++header.width;
}

bool IsSureHeader(const SampleRow& row, const ReadOptions& options) {
  const auto is_heading = [](const std::string& column) { return !ParseUnsigned(column); };
  const auto is_missing = [&](const std::string& column) {
    return is_heading(column) && !FindColumn(row.cells, column);
  };
  return FindEndColumns(row.cells).surely || (row.At(0).empty() && IsNumberedHeader(row)) ||
         (std::ranges::any_of(options.columns, is_heading) && std::ranges::none_of(options.columns, is_missing));
}

bool IsNumberedHeader(const SampleRow& row) {
  const size_t first = row.At(0).empty() ? 1 : 0;
  return row.width >= first + 2 && std::ranges::all_of(std::views::iota(first, row.width), [&](size_t column) {
           return row.cells[column] == std::to_string(column - first);
         });
}

}  // namespace edgemill::graphs
