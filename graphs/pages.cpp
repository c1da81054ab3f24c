#include "graphs/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <new>

#include "support/arithmetic.h"

namespace edgemill::graphs {
namespace {

constexpr size_t kHugePageBytes = size_t{1} << 21;
constexpr size_t kFewestHugePages = 8;

size_t PageBytes() { return sysconf(_SC_PAGESIZE); }

}  // namespace

void AdviseHugePages(void* start, size_t bytes) {
  if (bytes < kFewestHugePages * kHugePageBytes) return;
  const size_t lead = reinterpret_cast<uintptr_t>(start) % PageBytes();
  madvise(static_cast<char*>(start) - lead, lead + bytes, MADV_HUGEPAGE);
}

Pages::~Pages() {
  if (start_ != nullptr) munmap(start_, bytes_);
}

void Pages::Reserve(size_t bytes) {
  if (bytes <= bytes_) return;
  const size_t unit = bytes < kHugePageBytes ? PageBytes() : kHugePageBytes;
  bytes = CeilDivide(std::max(bytes, bytes_ + bytes_ / 4), unit) * unit;
  void* const start = start_ == nullptr
                          ? mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                          : mremap(start_, bytes_, bytes, MREMAP_MAYMOVE);
  if (start == MAP_FAILED) throw std::bad_alloc();
  start_ = start;
  bytes_ = bytes;
  AdviseHugePages(start_, bytes_);
}

void Pages::Release(size_t bytes) {
  const size_t end = bytes / PageBytes() * PageBytes();
  if (end <= released_) return;
  madvise(static_cast<char*>(start_) + released_, end - released_, MADV_DONTNEED);
  released_ = end;
}

}  // namespace edgemill::graphs
