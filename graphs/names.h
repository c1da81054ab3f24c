#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace edgemill::graphs {

// A vertex as programs see it: the rank of its id among the file's ids.
using VertexRank = uint32_t;

// Many short texts in one allocation.
class TextList {
 public:
  void Add(std::string_view text) {
    bytes_ += text;
    starts_.push_back(bytes_.size());
  }
  uint32_t Size() const { return static_cast<uint32_t>(starts_.size() - 1); }
  std::string_view operator[](uint32_t index) const {
    return {bytes_.data() + starts_[index], starts_[index + 1] - starts_[index]};
  }
  bool AllIntegers() const;

 private:
  std::string bytes_;
  std::vector<size_t> starts_{0};
};

// The file's own ids, by rank.
class VertexNames {
 public:
  VertexNames() = default;
  // The ids first, first + 1, and so on.
  static VertexNames Consecutive(uint32_t first, uint32_t count);
  // Distinct ids, already in the order of their ranks.
  static VertexNames FromNumbers(std::vector<uint32_t> numbers);
  static VertexNames FromTexts(TextList texts);

  std::string Name(VertexRank vertex) const;
  std::optional<VertexRank> Find(std::string_view name) const;

  uint32_t Count() const { return count_; }
  bool AllIntegers() const { return all_integers_; }
  // The first id, if the ids are consecutive numbers.
  std::optional<uint32_t> ConsecutiveFrom() const;

 private:
  uint32_t count_ = 0;
  uint32_t first_ = 0;  // Used when both lists are empty.
  std::vector<uint32_t> numbers_;
  TextList texts_;
  bool all_integers_ = true;
};

// The order of ranks: numeric if all of a graph's ids are integers, else bytewise.
bool IdBefore(std::string_view left, std::string_view right, bool all_integers);

}  // namespace edgemill::graphs
