#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace edgemill::bench {

// Cells that print for a terminal, a spreadsheet or a page. Text stays text in each.
struct Table {
  using Cell = std::variant<std::string, std::optional<double>>;

  std::vector<std::string> headings;
  std::vector<std::vector<Cell>> rows;

  std::string Text() const;
  std::string Csv() const;  // Numbers are not rounded.
  std::string Html() const;
};

// For people: three significant digits or the whole number, with thousands grouped.
std::string Rounded(double number);

// For the content or a quoted attribute of HTML and SVG.
std::string Escape(std::string_view text);

}  // namespace edgemill::bench
