#include "graphs/names.h"

#include <algorithm>
#include <ranges>

#include <algorithm>

#include "graphs/text/numbers.h"

namespace edgemill::graphs {

bool TextList::AllIntegers() const {
  return std::ranges::all_of(std::views::iota(0U, Size()), [&](uint32_t i) { return IsInteger((*this)[i]); });
}

VertexNames VertexNames::Consecutive(uint32_t first, uint32_t count) {
  VertexNames names;
  names.first_ = first;
  names.count_ = count;
  return names;
}

VertexNames VertexNames::FromNumbers(std::vector<uint32_t> numbers) {
  if (numbers.empty()) return {};
  VertexNames names = Consecutive(numbers.front(), static_cast<uint32_t>(numbers.size()));
  if (numbers.back() - numbers.front() != names.count_ - 1) names.numbers_ = std::move(numbers);
  return names;
}

VertexNames VertexNames::FromTexts(TextList texts) {
  VertexNames names;
  names.count_ = texts.Size();
  names.all_integers_ = texts.AllIntegers();
  names.texts_ = std::move(texts);
  return names;
}

std::string VertexNames::Name(VertexRank vertex) const {
  if (texts_.Size() != 0) return std::string(texts_[vertex]);
  return std::to_string(numbers_.empty() ? uint64_t{first_} + vertex : numbers_[vertex]);
}

std::optional<VertexRank> VertexNames::Find(std::string_view name) const {
  if (all_integers_ && !IsInteger(name)) return std::nullopt;
  const auto ranks = std::views::iota(VertexRank{0}, count_);
  const auto low =
      std::ranges::partition_point(ranks, [&](VertexRank v) { return IdBefore(Name(v), name, all_integers_); });
  if (low == ranks.end() || Name(*low) != name) return std::nullopt;
  return *low;
}

std::optional<uint32_t> VertexNames::ConsecutiveFrom() const {
  if (texts_.Size() != 0 || !numbers_.empty()) return std::nullopt;
  return first_;
}

bool IdBefore(std::string_view left, std::string_view right, bool all_integers) {
  const int order = all_integers ? CompareIntegers(left, right) : 0;
  return order != 0 ? order < 0 : left < right;
}

}  // namespace edgemill::graphs
