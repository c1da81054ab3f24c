#include "graphs/formats/edge_list/weight_doubt.h"

#include "graphs/formats/edge_list/header.h"
#include "graphs/text/headings.h"
#include "graphs/text/numbers.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {
namespace {

// A weight such as 1.250, if no other shows the point to be decimal.
std::optional<std::string_view> FindGroupedWeight(SampleRows rows, size_t column) {
  std::optional<std::string_view> grouped;
  for (const SampleRow& row : rows) {
    if (row.At(column).find('.') == std::string_view::npos) continue;
    if (!MayBeGrouped(row.At(column))) return std::nullopt;
    grouped = grouped.value_or(row.At(column));
  }
  return grouped;
}

}  // namespace

std::optional<WeightDoubt> FindWeightDoubt(const EdgeLayout& layout, const Position& file, const ReadOptions& options) {
  if (!options.columns.empty()) return std::nullopt;
  const std::string place = file.Place(layout.width_line);
  const std::string ends = fmt::format("--columns {},{}", layout.source + 1, layout.target + 1);
  if (layout.weight && layout.dialect.delimiter == ';' && !options.decimal_comma) {
    if (const auto grouped = FindGroupedWeight(layout.rows, *layout.weight)) {
      return WeightDoubt{place,
                         fmt::format("the point in {} may mark thousands; pass --decimal-comma if so, or else {},{}",
                                     Quote(*grouped), ends, *layout.weight + 1)};
    }
  }
  if (layout.weight && RankAs(Role::kWeight, layout.header.At(*layout.weight)).value_or(0) == 0) return std::nullopt;
  std::optional<WeightDoubt> not_plain;
  for (size_t column = 0; column < layout.width; ++column) {
    const std::string_view heading = IsNumberedHeader(layout.header) ? "" : layout.header.At(column);
    const bool is_named = RankAs(Role::kWeight, heading).has_value();
    const bool numbers_rows = RankAs(Role::kRowNumber, heading) || (column == 0 && heading.empty());
    const bool is_used = column == layout.source || column == layout.target || column == layout.weight;
    if (is_used || numbers_rows || (layout.weight && !is_named)) continue;
    const CellKind kind = KindOf(layout.rows, column);
    const bool has_numbers =
        std::ranges::any_of(layout.rows, [&](const SampleRow& row) { return IsNumber(row.At(column)); });
    if (!is_named && !MayWeigh(kind) && !(column == layout.target + 1 && heading.empty() && has_numbers)) continue;
    const auto doubt = [&](const std::string& cause) {
      return WeightDoubt{place, fmt::format("{} {} {} for every edge to weigh 1", layout.Name(column), cause, ends)};
    };
    const std::string_view what = kind == CellKind::kTime ? "seems to hold times"
                                  : is_named              ? "is a second column that may hold them"
                                                          : "holds numbers but is not headed as weights";
    if (kind <= CellKind::kTime && has_numbers)
      return doubt(fmt::format("{}; pass {},{} to take them for weights, or", what, ends, column + 1));
    if (!not_plain) not_plain = doubt("does not hold plain numbers; correct it, or pass");
  }
  return not_plain;
}

}  // namespace edgemill::graphs
