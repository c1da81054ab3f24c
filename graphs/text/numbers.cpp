#include "graphs/text/numbers.h"

#include <algorithm>
#include <charconv>
#include <string>

namespace edgemill::graphs {
namespace {

std::string_view WithoutSign(std::string_view text) {
  return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

// Empty for zero.
std::string_view SignificantDigits(std::string_view integer) {
  const std::string_view digits = WithoutSign(integer.substr(0, integer.find('.')));
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

template <typename Number>
std::optional<Number> ParseWhole(std::string_view text) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

}  // namespace

bool IsInteger(std::string_view text) {
  text = WithoutSign(text);
  const size_t digits = std::ranges::find_if(text, [](char character) { return !IsDigit(character); }) - text.begin();
  if (digits == 0 || digits == text.size()) return digits != 0;
  return text[digits] == '.' && text.find_first_not_of('0', digits + 1) == std::string_view::npos;
}

int CompareIntegers(std::string_view left, std::string_view right) {
  const std::string_view left_digits = SignificantDigits(left);
  const std::string_view right_digits = SignificantDigits(right);
  const bool negative = left.starts_with('-') && !left_digits.empty();
  if (negative != (right.starts_with('-') && !right_digits.empty())) return negative ? -1 : 1;
  if (left_digits == right_digits) return 0;
  const bool smaller = std::pair(left_digits.size(), left_digits) < std::pair(right_digits.size(), right_digits);
  return smaller != negative ? -1 : 1;
}

std::optional<uint64_t> ParseUnsigned(std::string_view text) { return ParseWhole<uint64_t>(text); }

std::optional<double> ParseReal(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return ParseWhole<double>(text);
}

bool IsReal(std::string_view text) {
  double ignored = 0;
  text = WithoutSign(text);
  return !text.empty() &&
         std::from_chars(text.data(), text.data() + text.size(), ignored).ptr == text.data() + text.size();
}

bool IsNumberWithComma(std::string_view text) {
  if (text.find(',') == std::string_view::npos || text.ends_with(',')) return false;
  std::string bare(text);
  std::erase_if(bare, [](char character) { return character == ',' || character == '.'; });
  return IsReal(bare);
}

}  // namespace edgemill::graphs
