#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "graphs/id_edges.h"
#include "graphs/text/lines.h"
#include "graphs/text/numbers.h"

namespace edgemill::graphs {

// A short cut for the rows that make up nearly every large file: two unsigned numbers without leading zeros, and
// perhaps a weight, with one delimiter between them. It declines anything else.
class UsualRow {
 public:
  // `row` is the current line, or its tail.
  [[gnu::always_inline]] static bool Parse(std::string_view row, const LineReader& lines, char delimiter, bool weighted,
                                           NumberEdge& edge) {
    if (lines.BytesAfterLine() < sizeof(uint64_t)) return false;
    UsualRow reader(row);
    return reader.TakeId(edge.source) && reader.Take(delimiter) && reader.TakeId(edge.target) &&
           (weighted ? reader.Take(delimiter) && reader.TakeWeight(edge.weight) : reader.next_ == reader.end_);
  }

 private:
  static constexpr std::array<uint32_t, 9> kPowers{1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};

  struct Digits {
    uint32_t value = 0;
    int count = 0;
  };

  explicit UsualRow(std::string_view row) : next_(row.data()), end_(row.data() + row.size()) {}

  bool Take(char character) {
    if (*next_ != character) return false;
    ++next_;
    return true;
  }

  // Up to eight digits at once: a loop over them would mispredict its end at every number.
  Digits TakeDigits() {
    uint64_t bytes = 0;
    std::memcpy(&bytes, next_, sizeof bytes);
    bytes ^= 0x3030303030303030;
    const uint64_t above_nine = ((bytes + 0x7676767676767676) | bytes) & 0x8080808080808080;
    const int count = std::countr_zero(above_nine) / 8;
    if (count == 0) return {};
    next_ += count;
    bytes <<= 64 - 8 * count;
    bytes = (bytes * 10 + (bytes >> 8)) & 0x00ff00ff00ff00ff;
    bytes = (bytes * 100 + (bytes >> 16)) & 0x0000ffff0000ffff;
    return {static_cast<uint32_t>(bytes * 10000 + (bytes >> 32)), count};
  }

  [[gnu::always_inline]] bool TakeId(uint64_t& id) {
    const char* const first = next_;
    uint64_t number = TakeDigits().value;
    while (IsDigit(*next_)) {
      const Digits more = TakeDigits();
      if (__builtin_mul_overflow(number, kPowers[more.count], &number) ||
          __builtin_add_overflow(number, more.value, &number))
        return false;
    }
    id = number;
    return next_ != first && (*first != '0' || next_ == first + 1);
  }

  // Takes the rest of the row. Up to 15 digits and their power of ten are exact in a double, so one division rounds
  // correctly.
  [[gnu::always_inline]] bool TakeWeight(double& weight) {
    const std::string_view text(next_, end_);
    const Digits whole = TakeDigits();
    const Digits fraction = Take('.') ? TakeDigits() : Digits();
    if (next_ == end_ && whole.count > 0 && whole.count + fraction.count <= 15) {
      const double scale = kPowers[fraction.count];
      weight = (whole.value * scale + fraction.value) / scale;
      return true;
    }
    weight = ParseReal(text).value_or(INFINITY);
    return std::abs(weight) < kLastDenseInteger;
  }

  const char* next_;
  const char* end_;
};

}  // namespace edgemill::graphs
