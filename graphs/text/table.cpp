#include "graphs/text/table.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "graphs/text/numbers.h"
#include "graphs/text/words.h"

namespace edgemill::graphs {
namespace {

constexpr size_t kSampleLines = 100;
constexpr size_t kMaxQuotedBytes = size_t{1} << 20;

// True also behind apostrophes, so that a name which already looks guarded is guarded once more.
bool NeedsGuard(std::string_view name) {
  name.remove_prefix(std::min(name.find_first_not_of('\''), name.size()));
  if (name.starts_with('\t') || name.starts_with('\r')) return true;
  if (name.starts_with('-') && IsInteger(name)) return false;
  return Trim(name).find_first_of("=+-@") == 0;
}

// How well a delimiter explains some lines. Greater is better.
struct Fit {
  bool numbers = false;  // Most rows open with two numbers, or end in a number with a decimal comma.
  size_t even_rows = 0;  // The rows of the commonest width, if that is two or more, up to a majority.
  auto operator<=>(const Fit&) const = default;
};

Fit FitOf(char delimiter, std::span<const std::string> lines) {
  CellSplitter splitter(delimiter);
  std::map<size_t, size_t> rows_by_width;
  size_t numeric_rows = 0;
  Fit fit;
  for (const std::string& line : lines) {
    if (splitter.Split(line) == CellSplitter::Outcome::kTextAfterQuote) continue;
    const auto cells = splitter.Cells();
    if (cells.size() < 2) continue;
    fit.even_rows = std::max(fit.even_rows, ++rows_by_width[cells.size()]);
    const bool decimal_comma =
        cells.size() > 2 && IsNumberWithComma(cells.back()) && std::ranges::count(line, ',') == 1;
    if (decimal_comma || (IsReal(cells[0]) && IsReal(cells[1]))) ++numeric_rows;
  }
  fit.even_rows = std::min(fit.even_rows, lines.size() / 2 + 1);
  fit.numbers = numeric_rows * 2 > lines.size();
  return fit;
}

// A quote that is never closed is taken for an inch mark, and joins nothing.
std::vector<std::string> JoinQuotedLines(std::span<const std::string> lines) {
  const auto has_odd_quotes = [](const std::string& line) { return std::ranges::count(line, '"') % 2 == 1; };
  std::vector<std::string> rows;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    rows.push_back(*line);
    const auto closing = has_odd_quotes(*line) ? std::find_if(line + 1, lines.end(), has_odd_quotes) : lines.end();
    while (closing != lines.end() && line != closing) rows.back() += *++line;
  }
  return rows;
}

char TableDelimiter(LineReader preview) {
  std::vector<std::string> sample;
  while (sample.size() < kSampleLines && preview.Next()) {
    if (!Trim(preview.Line()).empty()) sample.emplace_back(preview.Line());
  }
  return FindDelimiter(sample);
}

}  // namespace

bool CellSplitter::IsDelimiter(char character) const {
  return character == delimiter_ || (delimiter_ == kBlanks && character == '\t');
}

void CellSplitter::SkipPadding(std::string_view& rest) const {
  while (!rest.empty() && IsBlank(rest.front()) && !IsDelimiter(rest.front())) rest.remove_prefix(1);
}

CellSplitter::Outcome CellSplitter::TakeQuoted(std::string_view& rest) {
  const size_t start = unquoted_.size();
  while (true) {
    const size_t quote = rest.find('"', 1);
    if (quote == std::string_view::npos) {
      cells_.push_back(rest);
      return Outcome::kOpenQuote;
    }
    unquoted_ += rest.substr(1, quote - 1);
    rest.remove_prefix(quote + 1);
    if (!rest.starts_with('"')) break;
    unquoted_ += '"';
  }
  cells_.push_back(std::string_view(unquoted_).substr(start));
  SkipPadding(rest);
  return rest.empty() || IsDelimiter(rest.front()) ? Outcome::kDone : Outcome::kTextAfterQuote;
}

CellSplitter::Outcome CellSplitter::Split(std::string_view row) {
  cells_.clear();
  unquoted_.clear();
  if (unquoted_.capacity() < row.size()) unquoted_.reserve(row.size());  // Cells point into it, so it must not move.
  while (true) {
    if (delimiter_ == kBlanks && (row = Trim(row)).empty()) return Outcome::kDone;
    SkipPadding(row);
    if (row.starts_with('"')) {
      if (const Outcome outcome = TakeQuoted(row); outcome != Outcome::kDone) return outcome;
    } else {
      size_t end = 0;
      while (end < row.size() && !IsDelimiter(row[end])) ++end;
      cells_.push_back(Trim({row.data(), end}));
      row.remove_prefix(end);
    }
    if (row.empty()) return Outcome::kDone;
    row.remove_prefix(1);
  }
}

void CellSplitter::SplitRow(LineReader& lines) {
  const uint64_t first_line = lines.Number();
  Outcome outcome = Split(lines.Line());
  if (outcome == Outcome::kOpenQuote) joined_ = lines.Line();
  while (outcome == Outcome::kOpenQuote) {
    joined_ += lines.Ending();
    if (joined_.size() > kMaxQuotedBytes || !lines.Next())
      RefuseAt(lines.Place(first_line), "a quote opens here and is never closed; close it or remove it");
    joined_ += lines.Line();
    // Only an odd number of quotes can close the cell and leave none open.
    if (std::ranges::count(lines.Line(), '"') % 2 == 1) outcome = Split(joined_);
  }
  if (outcome == Outcome::kTextAfterQuote) {
    RefuseAt(lines.Place(first_line), "text follows the closing quote of {}; write a quote inside quotes twice",
             Quote(cells_.back()));
  }
}

bool CellSplitter::AllEmpty() const {
  return std::ranges::all_of(cells_, [](std::string_view cell) { return cell.empty(); });
}

bool HasCommentMark(std::string_view line) {
  line = Trim(line);
  return line.starts_with('#') || line.starts_with('%');
}

char FindDelimiter(std::span<const std::string> lines) {
  const std::vector<std::string> rows = JoinQuotedLines(lines);
  char best = ',';
  Fit best_fit;
  for (const char delimiter : {'\t', ';', ',', '|', kBlanks}) {
    if (const Fit fit = FitOf(delimiter, rows); fit > best_fit) std::tie(best, best_fit) = std::pair(delimiter, fit);
  }
  return best;
}

TableReader::TableReader(Input input, std::optional<char> delimiter)
    : lines_(std::move(input)),
      delimiter_(delimiter ? *delimiter : TableDelimiter(lines_.Preview())),
      splitter_(delimiter_) {}

bool TableReader::Next() {
  do {
    if (!lines_.Next()) return false;
    splitter_.SplitRow(lines_);
  } while (splitter_.AllEmpty());
  cells_.clear();
  for (const std::string_view cell : splitter_.Cells()) {
    cells_.push_back(cell.substr(cell.starts_with('\'') && NeedsGuard(cell) ? 1 : 0));
  }
  return true;
}

std::string CsvCell(std::string_view name) {
  const std::string text = (NeedsGuard(name) ? "'" : "") + std::string(name);
  const bool plain = text.find_first_of(",;|\"\t\r\n") == std::string::npos && Trim(text) == text &&
                     !HasCommentMark(text) && !text.starts_with(kByteOrderMark);
  if (plain) return text;
  std::string quoted = "\"";
  for (const char character : text) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

}  // namespace edgemill::graphs
