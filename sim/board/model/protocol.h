#pragma once

#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstdint>
#include <optional>
#include <span>

#include "target/memory_timing.h"

// What a Device and its board's process say to each other over a socket: Settings, then Requests, each answered by a
// Reply. The board's code is in the cache key, so both ends are always of one version.
namespace edgemill::sim::model {

// Cycle n lies between the engine's n-th rising edge and the next. Both ends are included.
struct CycleRange {
  uint64_t first = 0;
  uint64_t last = UINT64_MAX;

  bool operator==(const CycleRange&) const = default;
};

struct Settings {
  target::MemorySystem memory;
  double clock_mhz = 0;
  std::optional<double> port_clock_mhz;  // None for a design with one clock.
  double stall_probability = 0;
  uint64_t seed = 0;
  std::optional<uint64_t> failing_read_beat;
  std::optional<uint64_t> failing_write_burst;
  std::optional<uint32_t> late_channel;
  CycleRange traced;
};

// Cycles are the engine's.
enum class Action : uint64_t {
  kReset,          // Replies with the design's number of channels.
  kAllocate,       // `value` bytes.
  kWriteBuffer,    // `value` bytes follow the request.
  kReadBuffer,     // `value` bytes precede the reply.
  kWriteRegister,  // Replies with the cycle in which the data was taken.
  kReadRegister,
  kWait,     // At most `value` cycles. Replies with the cycle in which the interrupt rose, or 0 if it is low.
  kFindNet,  // Of `address` words, whose name of `value` bytes follows. Replies as Taps::Find does.
  kAddTap,   // With the trigger `address`. The numbers of its `value` nets follow.
};

// When a tap takes a sample of its nets.
enum class Trigger : uint8_t {
  kRest,       // Once, as its first net rises. No other tap fires while that is high, nor before there is such a tap.
  kHigh,       // In each cycle in which its first net is high.
  kHandshake,  // The same, but not while that valid waits for the second net, its ready, and nothing changes. It also
               // fires if the valid then falls.
};

// Among samples, this is followed by the two words of the next ones' cycle. Each sample is its tap's number, from 0,
// and then whole words for each net.
inline constexpr uint32_t kCycleMark = UINT32_MAX;

// Samples would crowd the socket, so they pass through memory that both ends map. It is the board's standard output as
// the board starts. The Device sends a byte when it has done with a slot.
struct SampleSlots {
  static constexpr size_t kCount = 4, kWords = size_t{1} << 20;

  static SampleSlots* Map(int file) {
    void* memory = mmap(nullptr, sizeof(SampleSlots), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    return memory == MAP_FAILED ? nullptr : static_cast<SampleSlots*>(memory);
  }

  uint32_t words[kCount][kWords];
};

struct Request {
  Action action = Action::kReset;
  uint64_t address = 0;
  uint64_t value = 0;
};

struct Reply {
  uint64_t value = 0;
  uint64_t fault_bytes = 0;   // If not 0, a message of that length follows, `value` is its cycle, and the board ends.
  uint64_t sample_words = 0;  // If not 0, the next slot holds so many, and the real reply is still to come.
};

// Each channel's buffers lie in a window of addresses of its own; the window around 0 belongs to none.
inline constexpr uint32_t kWindowBits = 40;
constexpr uint64_t WindowOf(uint64_t channel) { return (channel + 1) << kWindowBits; }
constexpr uint64_t ChannelOf(uint64_t address) { return (address >> kWindowBits) - 1; }
constexpr uint64_t OffsetOf(uint64_t address) { return address - WindowOf(ChannelOf(address)); }

inline bool OtherEndHasGone(int socket) {
  pollfd end{.fd = socket, .events = POLLRDHUP};
  return poll(&end, 1, /*timeout=*/0) > 0;
}

// Moves all the bytes with send or recv; false if the other end has gone.
template <typename Byte, typename Call>
bool Transfer(int socket, std::span<Byte> bytes, Call call) {
  while (!bytes.empty()) {
    const ssize_t moved = call(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    bytes = bytes.subspan(moved);
  }
  return true;
}

template <typename T>
bool Send(int socket, std::span<T> items) {
  return Transfer(socket, std::as_bytes(items), send);
}

template <typename T>
bool Receive(int socket, std::span<T> items) {
  return Transfer(socket, std::as_writable_bytes(items), recv);
}

}  // namespace edgemill::sim::model
