#include "graphs/formats/edge_list/layout.h"

#include <fmt/format.h>

#include "graphs/formats/edge_list/header.h"
#include "graphs/text/headings.h"
#include "graphs/text/numbers.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {
namespace {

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

EdgeLayout FindEdgeLayout(LineReader& lines, const ReadOptions& options) {
  Sample sample = TakeSample(lines, options.delimiter, options.skip_lines);
  EdgeLayout layout{.dialect = sample.dialect, .preamble_lines = options.skip_lines};
  if (sample.rows.empty()) {
    layout.dialect.delimiter = options.delimiter.value_or(kBlanks);
    return layout;
  }
  if (options.header != false) {
    HeadRowNames(sample.rows, lines, options);
    const Preamble preamble = FindPreamble(sample, lines, options);
    layout.header = preamble.header;
    layout.titles = preamble.titles;
    if (preamble.last_line != 0) layout.preamble_lines = preamble.last_line;
    sample.rows.erase(sample.rows.begin(), sample.rows.begin() + preamble.rows);
  }
  layout.rows = std::move(sample.rows);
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
