#include "sim/board/model/axi_checker.h"

#include <bit>
#include <cstring>
#include <sstream>

namespace edgemill::sim::model {
namespace {

constexpr uint32_t kIncrementingBurst = 1;

// The complaint if `offered` differs from what was left waiting, else null.
template <typename Channel>
const char* Instability(const Channel& waiting, const Channel& offered) {
  if (!waiting.valid || std::memcmp(&waiting, &offered, sizeof(Channel)) == 0) return nullptr;
  return offered.valid ? "changed before it was accepted" : "was withdrawn before it was accepted";
}

template <typename Channel>
void Remember(Channel& waiting, const Channel& offered, bool ready) {
  waiting.valid = 0;
  if (offered.valid && !ready) waiting = offered;
}

}  // namespace

std::string Hex(uint64_t value) {
  std::ostringstream text;
  text << "0x" << std::hex << value;
  return text.str();
}

Breach BurstBreach(std::string_view kind, const AddressPins& burst, std::string_view complaint) {
  std::ostringstream text;
  text << "the " << burst.len + 1 << "-beat " << kind << " burst at " << Hex(burst.Address()) << ' ' << complaint;
  return Breach(text.str());
}

void AxiChecker::CheckAddress(std::string_view kind, AddressPins& waiting, const AddressPins& burst, bool ready) const {
  if (const char* complaint = Instability(waiting, burst)) throw BurstBreach(kind, waiting, complaint);
  Remember(waiting, burst, ready);
  if (!burst.valid) return;
  if (const uint32_t size = std::countr_zero(beat_bytes_); burst.size != size)
    throw BurstBreach(kind, burst, "is not full-width: its size must be " + std::to_string(size));
  if (burst.burst != kIncrementingBurst) throw BurstBreach(kind, burst, "is not INCR");
  if ((burst.Address() & (beat_bytes_ - 1)) != 0)
    throw BurstBreach(kind, burst, "is not aligned to " + std::to_string(beat_bytes_) + " bytes");
  if (burst.Address() % kPageBytes + burst.Bytes() > kPageBytes)
    throw BurstBreach(kind, burst, "crosses a 4 KiB boundary");
}

void AxiChecker::Check(const MemoryOutputs& design, const MemoryInputs& board, const AddressPins* next_write) {
  CheckAddress("read", waiting_read_, design.ar, board.arready);
  CheckAddress("write", waiting_write_, design.aw, board.awready);
  if (const char* complaint = Instability(waiting_data_, design.w)) {
    if (next_write != nullptr) throw BurstBreach("write", *next_write, std::string("has data that ") + complaint);
    throw Breach(std::string("write data ahead of its address ") + complaint);
  }
  Remember(waiting_data_, design.w, board.wready);
}

}  // namespace edgemill::sim::model
