#include "sim/board/model/buffers.h"

#include <algorithm>

#include "sim/board/model/design.h"
#include "sim/board/model/random.h"

namespace edgemill::sim::model {
namespace {

constexpr uint64_t kPageWords = kPageBytes / sizeof(uint64_t);

}  // namespace

void Buffers::Add(uint64_t address, uint64_t bytes) {
  const uint64_t pages = (bytes + kPageBytes - 1) / kPageBytes;
  buffers_[address] = {bytes, std::make_unique_for_overwrite<uint64_t[]>(pages * kPageWords), std::vector<bool>(pages)};
}

unsigned char* Buffers::Find(uint64_t address, uint64_t bytes) {
  const auto found = buffers_.lower_bound(address);
  if (found == buffers_.end()) return nullptr;
  auto& [start, buffer] = *found;
  const uint64_t offset = address - start;
  if (offset > buffer.bytes || bytes > buffer.bytes - offset) return nullptr;

  for (uint64_t page = offset / kPageBytes; page * kPageBytes < offset + bytes; ++page) {
    if (buffer.touched_pages[page]) continue;
    buffer.touched_pages[page] = true;
    Random junk(seed_, start + page * kPageBytes);
    std::generate_n(&buffer.words[page * kPageWords], kPageWords, [&] { return junk.Next(); });
  }
  return reinterpret_cast<unsigned char*>(buffer.words.get()) + offset;
}

}  // namespace edgemill::sim::model
