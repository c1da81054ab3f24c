#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graphs/text/lines.h"

namespace edgemill::graphs {

// As a delimiter: any run of spaces and tabs.
inline constexpr char kBlanks = ' ';

// Cuts rows into cells. Blanks around a cell are dropped; a cell in double quotes may hold anything, with "" for a
// quote.
class CellSplitter {
 public:
  enum class Outcome { kDone, kOpenQuote, kTextAfterQuote };

  explicit CellSplitter(char delimiter) : delimiter_(delimiter) {}

  Outcome Split(std::string_view row);
  // Splits the current line, and the next ones while a quote is open. Bad quoting throws.
  void SplitRow(LineReader& lines);

  // These last as long as the row's text, and until the next split.
  std::span<const std::string_view> Cells() const { return cells_; }
  bool AllEmpty() const;

 private:
  Outcome TakeQuoted(std::string_view& rest);
  bool IsDelimiter(char character) const;
  void SkipPadding(std::string_view& rest) const;

  char delimiter_;
  std::vector<std::string_view> cells_;
  std::string unquoted_;
  std::string joined_;
};

// Whether the line opens with # or %.
bool HasCommentMark(std::string_view line);

// The one of tab, semicolon, comma, bar and blanks that best makes a table of these lines.
char FindDelimiter(std::span<const std::string> lines);

// The rows of a CSV file or the like, plain or compressed. Rows with nothing in them are skipped.
class TableReader {
 public:
  explicit TableReader(Input input, std::optional<char> delimiter = {});

  // Moves to the next row; false at the end.
  bool Next();
  // These last until the next call of Next. The guard that CsvCell puts before a formula has been removed.
  std::span<const std::string_view> Cells() const { return cells_; }

  const LineReader& Lines() const { return lines_; }
  char Delimiter() const { return delimiter_; }

 private:
  LineReader lines_;
  char delimiter_;
  CellSplitter splitter_;
  std::vector<std::string_view> cells_;
};

// A name as one CSV cell that TableReader reads back unchanged. A name that a spreadsheet would run as a formula gets
// an apostrophe before it; a negative integer is no formula. Write other numbers directly, not through this.
std::string CsvCell(std::string_view name);

}  // namespace edgemill::graphs
