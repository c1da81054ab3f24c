#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>

namespace edgemill::host {

// The design broke a bus rule, touched memory outside its buffers, or stopped answering. The message names the place.
struct DeviceFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// XRT allocates only less than this at once.
constexpr uint64_t kBufferLimit = uint64_t{1} << 32;

// In MHz; 0 for one that the card does not have.
struct CardClocks {
  uint32_t ap_clk = 0, ap_clk_2 = 0;
};

// A board with one design loaded and reset: all that the host driver needs of it.
class Device {
 public:
  virtual ~Device() = default;

  // Returns the address of a new buffer of less than kBufferLimit, aligned to 4 KiB and rounded up to whole beats.
  virtual uint64_t Allocate(uint32_t channel, uint64_t bytes) = 0;
  // Copy to and from the start of a buffer.
  virtual void WriteBuffer(uint64_t address, std::span<const std::byte> bytes) = 0;
  virtual void ReadBuffer(uint64_t address, std::span<std::byte> bytes) = 0;

  virtual void WriteRegister(uint32_t offset, uint32_t value) = 0;
  virtual uint32_t ReadRegister(uint32_t offset) = 0;

  // Sets the start bit.
  virtual void Start() = 0;
  // True once the run has finished. False if it has not after a while: `cycles`, if the board can tell.
  virtual bool Wait(uint64_t cycles) = 0;
  // The last run's cycles from the start bit's write to the interrupt, if the board has a clock of its own to tell.
  virtual std::optional<uint64_t> ObservedCycles() = 0;
  // The clocks that the linker gave the design, if this is a card.
  virtual std::optional<CardClocks> Clocks() { return std::nullopt; }
};

}  // namespace edgemill::host
