#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "sim/board/model/design.h"

namespace edgemill::sim::model {

// The design broke a rule. The board adds the port and the cycle.
struct Breach : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string Hex(uint64_t value);

// `kind` is "read" or "write".
Breach BurstBreach(std::string_view kind, const AddressPins& burst, std::string_view complaint);

// Watches one memory port for the rules that its pins alone show: what is offered holds until it is taken, and bursts
// are aligned, full-width, INCR and within 4 KiB.
class AxiChecker {
 public:
  explicit AxiChecker(uint32_t beat_bytes) : beat_bytes_(beat_bytes) {}

  // `next_write` is the burst that the offered write data belongs to, if its address has been taken.
  void Check(const MemoryOutputs& design, const MemoryInputs& board, const AddressPins* next_write);

 private:
  void CheckAddress(std::string_view kind, AddressPins& waiting, const AddressPins& burst, bool ready) const;

  const uint32_t beat_bytes_;
  // What was offered and not taken in the last cycle.
  AddressPins waiting_read_{};
  AddressPins waiting_write_{};
  WritePins waiting_data_{};
};

}  // namespace edgemill::sim::model
