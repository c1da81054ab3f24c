#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace edgemill::reference {

// The vertices at which one property has changed lately. Each reader keeps a mark of how far it has read.
class ChangeLog {
 public:
  // A mark of 0 lies before all that the log knows.
  using Mark = uint64_t;

  Mark Now() const { return start_ + vertices_.size(); }
  size_t Size() const { return vertices_.size(); }

  // May name a vertex twice. Without an answer, any vertex may have changed.
  std::optional<std::span<const uint32_t>> Since(Mark mark) const {
    if (mark < start_) return std::nullopt;
    return std::span(vertices_).subspan(mark - start_);
  }

  void Add(uint32_t vertex) { vertices_.push_back(vertex); }

  void AddAll() {
    start_ = Now() + 1;
    vertices_.clear();
  }

 private:
  Mark start_ = 1;
  std::vector<uint32_t> vertices_;
};

}  // namespace edgemill::reference
