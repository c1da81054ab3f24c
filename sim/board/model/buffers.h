#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

namespace edgemill::sim::model {

// The contents of one memory channel. A page takes up memory, and is filled with junk, when it is first touched.
class Buffers {
 public:
  explicit Buffers(uint64_t seed) : seed_(seed) {}

  void Add(uint64_t address, uint64_t bytes);
  // Null unless one buffer holds all the bytes.
  unsigned char* Find(uint64_t address, uint64_t bytes);

 private:
  struct Buffer {
    uint64_t bytes;
    std::unique_ptr<uint64_t[]> words;
    std::vector<bool> touched_pages;
  };

  uint64_t seed_;
  std::map<uint64_t, Buffer, std::greater<>> buffers_;
};

}  // namespace edgemill::sim::model
