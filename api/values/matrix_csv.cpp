#include "api/values/matrix_csv.h"

#include <algorithm>
#include <utility>

#include "api/values/user_value.h"
#include "graphs/text/table.h"
#include "graphs/text/words.h"
#include "ir/value_text.h"
#include "support/refuse.h"

namespace edgemill::api {

std::vector<ir::Bits> ReadMatrix(const std::string& path, const ir::Matrix& matrix,
                                 std::optional<DecimalMark> decimal) {
  graphs::TableReader table(graphs::Input::Open(path));
  DecimalMarks marks(table.Lines(), decimal, table.Delimiter());
  const auto parse = [&](std::string_view cell) { return ir::ParseValue(matrix.type, marks.Plain(cell)); };
  const auto is_number = [&](std::string_view cell) {
    return ir::ParseValue(ir::kFloat64, marks.Plain(cell)).has_value();
  };
  const size_t wanted = size_t{matrix.rows} * matrix.columns;
  std::vector<ir::Bits> entries;
  std::optional<size_t> width;
  bool has_labels = false;
  while (table.Next()) {
    std::span<const std::string_view> cells = table.Cells();
    if (graphs::HasCommentMark(cells[0])) continue;
    // Titles and headers may stand above the numbers. The corner above pandas's row numbers is empty.
    if (!width && std::ranges::none_of(cells, is_number)) {
      has_labels = cells[0].empty();
      continue;
    }
    if (!width && cells[0].empty() && !std::exchange(has_labels, true)) continue;
    while (cells.size() > 1 && cells.back().empty()) cells = cells.first(cells.size() - 1);
    cells = cells.subspan(has_labels ? 1 : 0);
    if (!width) width = matrix.rows == 1 && cells.size() == 1 ? 1 : matrix.columns;
    if (cells.size() != *width || entries.size() == wanted) {
      table.Lines().Fail(
          "{} has {} rows of {} numbers, but this is row {}, of {}; give just those, with no header of numbers, and "
          "not transposed",
          matrix.name, wanted / *width, *width, entries.size() / *width + 1, cells.size());
    }
    for (const std::string_view cell : cells) {
      const std::optional<ir::Bits> entry = parse(cell);
      if (!entry) table.Lines().Fail("{}: {}", matrix.name, DescribeBadNumber(matrix.type, cell));
      entries.push_back(*entry);
    }
  }
  marks.Check();
  if (entries.size() == wanted) return entries;
  RefuseAt(path, "{} has {} rows of {} numbers, but the file ends after {} numbers; give them all", matrix.name,
           matrix.rows, matrix.columns, entries.size());
}

}  // namespace edgemill::api
