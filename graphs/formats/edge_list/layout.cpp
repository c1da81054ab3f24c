#include "graphs/formats/edge_list/layout.h"

#include <fmt/format.h>

#include <ranges>

#include "graphs/text/headings.h"
#include "graphs/text/numbers.h"
#include "graphs/text/words.h"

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

// R's write.table puts no heading above its row names. This adds an empty one, as its write.csv does.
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

// Sets the header and the preamble, and returns how many rows they take.
size_t FindHeader(const Sample& sample, const Position& file, const ReadOptions& options, EdgeLayout& layout) {
  const SampleRows rows = sample.rows;
  const size_t titles = CountTitles(rows);
  const auto take = [&](size_t index) {
    layout.header = rows[index];
    layout.titles = index;
    layout.preamble_lines = rows[index].line;
    return index + 1;
  };
  for (size_t i = 0; i < std::min(rows.size(), kMaxTitleRows); ++i) {
    // Cut at its blanks, a title such as "Flights from Rome to Oslo" would pass for a header.
    if ((sample.dialect.delimiter != kBlanks || i >= titles) && IsSureHeader(rows[i], options)) return take(i);
    if (i >= titles && IsSurelyEdge(rows, i)) break;
  }
  const SampleRows table = rows.subspan(titles);
  if (IsPlainHeader(table.front(), table.subspan(1))) return take(titles);
  if (const std::optional<size_t> above = HeaderAmongTitles(sample, titles, options)) {
    if (options.header == true && !IsSurelyEdge(rows, titles) && !IsPlainHeader(rows[*above], rows.subspan(*above + 1)))
      RefuseAt(file.Place(rows[*above].line),
               "the header may be this row or the one on line {}; name the ends by their headings with --columns",
               rows[titles].line);
    return take(*above);
  }
  if (options.header == true) return take(titles);
  const SampleRow& comment = sample.comment;
  const bool is_not_prose = sample.dialect.delimiter != kBlanks || ArePartners(comment.At(0), comment.At(1));
  if (comment.width == rows[0].width &&
      (IsSureHeader(comment, options) || (is_not_prose && IsPlainHeader(comment, rows)))) {
    layout.header = comment;
    layout.preamble_lines = comment.line;
    return 0;
  }
  // Among names, a row of another width may as well be a broken edge.
  if (titles == 0 || !MostHaveNumberAt(table, 0) || !MostHaveNumberAt(table, 1)) return 0;
  layout.preamble_lines = rows[titles - 1].line;
  return layout.titles = titles;
}

void UseGivenColumns(std::span<const std::string> given, const std::string& place, EdgeLayout& layout) {
  if (given.size() != 2 && given.size() != 3) throw UserError("--columns takes SOURCE,TARGET or SOURCE,TARGET,WEIGHT");
  std::vector<size_t> columns;
  for (const std::string& column : given) {
    const std::optional<uint64_t> number = ParseUnsigned(column);
    const std::optional<size_t> index = number ? *number - 1 : FindColumn(layout.header.cells, column);
    if (!index && layout.dictionary && columns.size() == 2) break;  // It names an attribute.
    if (!index || *index >= layout.width) {
      RefuseAt(place, "there is no column {}; --columns takes headings, or numbers from 1 to {}", Quote(column),
               layout.width);
    }
    if (std::ranges::count(columns, *index) != 0)
      throw UserError(fmt::format("--columns names {} twice", Quote(column)));
    columns.push_back(*index);
  }
  layout.basis = EdgeLayout::Basis::kOption;
  layout.source = columns[0];
  layout.target = columns[1];
  if (columns.size() == 3) std::tie(layout.weight, layout.dictionary) = std::pair(columns[2], std::nullopt);
}

void UseHeadings(const std::string& place, EdgeLayout& layout) {
  const SampleRow& header = layout.header;
  auto [source, target, surely] = FindEndColumns(header.cells);
  layout.weight = FindColumn(header.cells, Role::kWeight);
  for (const std::optional<size_t> column : {source, target, layout.weight}) {
    if (column && std::ranges::count(header.cells, StemOf(header.cells[*column]), StemOf) > 1)
      RefuseAt(place, "two columns are headed {} or the like; choose by number with --columns",
               Quote(header.cells[*column]));
  }
  // An end that no heading names is the first column that is headed as nothing else.
  std::vector<size_t> free;
  for (size_t column = 0; column < layout.width; ++column) {
    const std::string_view heading = header.At(column);
    const bool is_date = KindOf(layout.rows, column) == CellKind::kTime && !MostHaveNumberAt(layout.rows, column);
    if (column != source && column != target && !RankAs(Role::kWeight, heading) && !RankAs(Role::kDetail, heading) &&
        !is_date)
      free.push_back(column);
  }
  const size_t candidates = free.size();
  const size_t wanted = (source ? 0 : 1) + (target ? 0 : 1);
  if (free.size() > wanted && free[0] == 0 && (header.At(0).empty() || RankAs(Role::kRowNumber, header.At(0))))
    free.erase(free.begin());
  if (free.size() < wanted)
    RefuseAt(place,
             "the header names too few ends for an edge; add the missing column, or choose the ends with --columns");
  if (wanted == 0) layout.basis = EdgeLayout::Basis::kHeadings;
  layout.source = source ? *source : free.front();
  layout.target = target ? *target : free[wanted - 1];
  const std::array kinds{KindOf(layout.rows, layout.source), KindOf(layout.rows, layout.target)};
  const auto like_an_end = [&](size_t column) { return std::ranges::count(kinds, KindOf(layout.rows, column)) != 0; };
  const bool is_unclear =
      wanted == 0 ? layout.source > layout.target && !free.empty() && free[0] < layout.target && like_an_end(free[0]) &&
                        !RankAs(Role::kRowNumber, header.At(free[0]))
      : wanted == 1
          ? layout.target != layout.source + 1
          : !ArePartners(header.At(layout.source), header.At(layout.target)) &&
                (std::ranges::count_if(free, like_an_end) > 3 ||
                 (candidates > 2 && NamesAnId(header.At(layout.source)) != NamesAnId(header.At(layout.target))));
  if (is_unclear)
    RefuseAt(place,
             "the header does not make plain which columns are the source and the target; choose them with --columns");
  if (IsNumberedHeader(header) && layout.width > layout.target + 1) layout.weight = layout.target + 1;
}

void FindColumns(const std::string& place, const ReadOptions& options, EdgeLayout& layout) {
  const SampleRow& first = layout.rows.empty() ? layout.header : layout.rows.front();
  if (first.width > 2 && layout.dialect.python && first.cells[first.width - 1].starts_with('{'))
    layout.dictionary = first.width - 1;
  for (size_t column = 2; column < std::min<size_t>(layout.width, kMostColumnsCompared); ++column) {
    const auto says = [&](const SampleRow& row) { return IsAmong(Lowercase(row.At(column)), "directed undirected"); };
    if (IsAmong(StemOf(layout.header.At(column)), "type directed") || std::ranges::any_of(layout.rows, says))
      layout.direction = column;
  }
  if (!options.columns.empty()) return UseGivenColumns(options.columns, place, layout);
  const bool is_headed = !layout.header.cells.empty();
  if (is_headed)
    UseHeadings(place, layout);
  else if (layout.width > 2 || options.format == Format::kEdges)
    layout.weight = 2;
  // Where these are left out, the weights are in doubt. A heading vouches for numbers that look like times.
  const CellKind kind = KindOf(layout.rows, layout.weight.value_or(0));
  const bool vouched =
      is_headed && !IsNumberedHeader(layout.header) && MostHaveNumberAt(layout.rows, layout.weight.value_or(0));
  if (kind > CellKind::kReal && !vouched && (kind != CellKind::kEmpty || is_headed)) layout.weight.reset();
}

}  // namespace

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

EdgeLayout FindEdgeLayout(LineReader& lines, const ReadOptions& options) {
  Sample sample = TakeSample(lines, options.delimiter, options.skip_lines);
  EdgeLayout layout{.dialect = sample.dialect, .preamble_lines = options.skip_lines};
  if (sample.rows.empty()) {
    layout.dialect.delimiter = options.delimiter.value_or(kBlanks);
    return layout;
  }
  if (options.header != false) HeadRowNames(sample.rows, lines, options);
  layout.rows.assign(sample.rows.begin() + (options.header == false ? 0 : FindHeader(sample, lines, options, layout)),
                     sample.rows.end());
  const SampleRow& first = layout.header.cells.empty() ? layout.rows.front() : layout.header;
  layout.width = std::max<size_t>(2, first.width);
  layout.width_line = first.line;
  for (const SampleRow& row : layout.rows) {
    if (row.cells.size() == first.cells.size()) layout.width = std::max(layout.width, row.width);
  }
  FindColumns(lines.Place(first.line), options, layout);
  return layout;
}

std::string EdgeLayout::Name(size_t column) const {
  return header.At(column).empty() ? fmt::format("column {}", column + 1) : Quote(header.At(column));
}

std::string EdgeLayout::Describe() const {
  const auto* const named =
      std::ranges::find(kDelimiterNames, dialect.delimiter, &std::pair<std::string_view, char>::second);
  std::string text = fmt::format("separated by {}s", dialect.delimiter == kBlanks ? "blank" : named->first);
  if (titles != 0) text += fmt::format("; title rows skipped: {}", titles);
  text += header.cells.empty() ? "; no header" : fmt::format("; header on line {}", header.line);
  text += fmt::format("; from {} to {}, ", Name(source), Name(target));
  text += weight ? "weight in " + Name(*weight) : dictionary ? "attributes in " + Name(*dictionary) : "no weights";
  constexpr size_t kMostListed = 6;
  std::vector<std::string> ignored;
  for (size_t column = 0; column < width && ignored.size() <= kMostListed; ++column) {
    if (column == source || column == target || column == weight || column == dictionary) continue;
    ignored.push_back(ignored.size() == kMostListed ? "and more" : Name(column));
  }
  return ignored.empty() ? text : fmt::format("{}; ignored: {}", text, fmt::join(ignored, ", "));
}

}  // namespace edgemill::graphs
