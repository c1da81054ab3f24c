#include "bench/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "graphs/text/table.h"
#include "graphs/text/words.h"

namespace edgemill::bench {
namespace {

std::string Shown(const Table::Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return *text;
  const std::optional<double>& number = std::get<1>(cell);
  return number ? Rounded(*number) : "-";
}

bool HoldsNumbers(const Table& table, size_t column) {
  return !table.rows.empty() && !std::holds_alternative<std::string>(table.rows.front()[column]);
}

std::vector<std::vector<Table::Cell>> WithHeadings(const Table& table) {
  std::vector<std::vector<Table::Cell>> rows = table.rows;
  rows.emplace(rows.begin(), table.headings.begin(), table.headings.end());
  return rows;
}

}  // namespace

std::string Table::Text() const {
  const auto all = WithHeadings(*this);
  std::vector<std::string> lines(all.size());
  for (size_t column = 0; column < headings.size(); ++column) {
    std::vector<std::string> cells;
    for (const auto& row : all) cells.push_back(graphs::Printable(Shown(row[column])));
    const size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    for (size_t i = 0; i < all.size(); ++i) {
      lines[i] += HoldsNumbers(*this, column) ? fmt::format("{:>{}}  ", cells[i], width)
                                              : fmt::format("{:<{}}  ", cells[i], width);
    }
  }
  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  return text;
}

std::string Table::Csv() const {
  std::string csv;
  for (const auto& row : WithHeadings(*this)) {
    for (const Cell& cell : row) {
      if (const auto* text = std::get_if<std::string>(&cell)) {
        if (!text->empty()) csv += graphs::CsvCell(*text);
      } else if (std::get<1>(cell)) {
        csv += fmt::format("{}", *std::get<1>(cell));
      }
      csv += &cell == &row.back() ? '\n' : ',';
    }
  }
  return csv;
}

std::string Table::Html() const {
  std::string html = "<div class=\"scroll\"><table>\n";
  std::string_view tag = "th";
  for (const auto& row : WithHeadings(*this)) {
    html += "<tr>";
    for (size_t column = 0; column < row.size(); ++column) {
      html += fmt::format("<{0}{1}>{2}</{0}>", tag, HoldsNumbers(*this, column) ? " class=\"number\"" : "",
                          Escape(Shown(row[column])));
    }
    html += "</tr>\n";
    tag = "td";
  }
  return html + "</table></div>\n";
}

std::string Rounded(double number) {
  if (number < 99.5) return fmt::format("{:.3g}", number);
  return fmt::format("{}", fmt::group_digits(std::llround(number)));
}

std::string Escape(std::string_view text) {
  constexpr std::string_view kMarkup = "&<>\"'";
  std::string escaped;
  for (const char character : graphs::Printable(text)) {
    escaped += kMarkup.find(character) == std::string_view::npos ? std::string(1, character)
                                                                 : fmt::format("&#{};", static_cast<int>(character));
  }
  return escaped;
}

}  // namespace edgemill::bench
