#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace edgemill::graphs {

// Above this, a double holds only some integers.
inline constexpr double kLastDenseInteger = 0x1p53;

inline bool IsDigit(char character) { return character >= '0' && character <= '9'; }

// Digits, of any length, with an optional sign and an optional fraction of zeros: 7, -7, 007, 7.0.
bool IsInteger(std::string_view text);

// Negative, zero or positive as `left` is below, equal to or above `right`. Both satisfy IsInteger.
int CompareIntegers(std::string_view left, std::string_view right);

// Digits alone, whose value fits.
std::optional<uint64_t> ParseUnsigned(std::string_view text);

// Up to nine digits, without a leading zero.
inline std::optional<uint32_t> ParseSmallNumber(std::string_view text) {
  if (text.empty() || text.size() > 9 || (text.size() > 1 && text.front() == '0')) return std::nullopt;
  uint32_t number = 0;
  for (const char character : text) {
    if (!IsDigit(character)) return std::nullopt;
    number = number * 10 + (character - '0');
  }
  return number;
}

// A decimal number such as 2, +0.5 or 1e-3, or an infinity or NaN. Nothing if it is beyond a double's range.
std::optional<double> ParseReal(std::string_view text);

// Whether ParseReal takes it, or would but for its range.
bool IsReal(std::string_view text);

// Whether the text is a number but for a comma in it, such as 0,5 or 1,234.5.
bool IsNumberWithComma(std::string_view text);

}  // namespace edgemill::graphs
