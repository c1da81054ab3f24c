#pragma once

#include <span>
#include <string>
#include <vector>

#include "graphs/options.h"
#include "graphs/text/table.h"

// The first rows of an edge list, from which its layout is worked out.
namespace edgemill::graphs {

// With a decimal point or a comma.
bool IsNumber(std::string_view cell);

struct SampleRow {
  uint64_t line = 0;  // Its last, if a quoted cell spans several.
  std::vector<std::string> cells;
  bool opens_with_quote = false;

  bool HasNumberAt(size_t column) const { return column < cells.size() && IsNumber(cells[column]); }
  // Without the empty cells with which a spreadsheet pads it.
  size_t Width() const;
};

struct Sample {
  std::vector<SampleRow> rows;
  SampleRow comment;  // The one just above the first row, where SNAP and NumPy put the header.
};

char FindEdgeDelimiter(LineReader preview, const ReadOptions& options);

Sample TakeSample(LineReader preview, char delimiter);

bool MostHaveNumberAt(std::span<const SampleRow> rows, size_t column);

// Whether the rows are a square of numbers, perhaps with labels above and beside it, or the top of a large one.
bool IsMatrix(std::span<const SampleRow> rows);

// The cells before a comment such as the one in "1 2 # note".
std::span<const std::string_view> BeforeComment(std::span<const std::string_view> cells, char delimiter);

}  // namespace edgemill::graphs
