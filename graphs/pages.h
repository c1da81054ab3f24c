#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

// Loading a large graph spends much of its time on page faults, and its peak depends on when memory is given back.
namespace edgemill::graphs {

// Asks for huge pages, if there is so much memory here that their size hardly adds to it.
void AdviseHugePages(void* start, size_t bytes);

template <typename T>
void ReserveHuge(std::vector<T>& items, size_t count) {
  items.reserve(count);
  AdviseHugePages(items.data(), count * sizeof(T));
}

// Memory that grows without being copied, and whose front returns to the system at once, which malloc does not promise.
class Pages {
 public:
  Pages() = default;
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(start_, other.start_);
    std::swap(bytes_, other.bytes_);
    std::swap(released_, other.released_);
    return *this;
  }
  ~Pages();

  void* Start() const { return start_; }
  void Reserve(size_t bytes);
  // The first `bytes` will not be read again.
  void Release(size_t bytes);

 private:
  void* start_ = nullptr;
  size_t bytes_ = 0;
  size_t released_ = 0;
};

template <typename T>
class PageArray {
 public:
  std::span<T> Items() const { return {static_cast<T*>(pages_.Start()), size_}; }
  void Reserve(size_t count) { pages_.Reserve(count * sizeof(T)); }
  // Room must have been reserved.
  void Append(const T& item) { static_cast<T*>(pages_.Start())[size_++] = item; }
  void ReleaseFirst(size_t count) { pages_.Release(count * sizeof(T)); }

 private:
  Pages pages_;
  size_t size_ = 0;
};

}  // namespace edgemill::graphs
