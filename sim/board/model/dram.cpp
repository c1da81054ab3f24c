#include "sim/board/model/dram.h"

#include <cstring>

#include "sim/board/model/transaction.h"

namespace edgemill::sim::model {

Dram::Dram(const sc_core::sc_module_name& name, const Settings& settings, target::MemoryTiming& timing, uint32_t master)
    : sc_module(name), buffers_(settings.seed), timing_(timing), master_(master) {
  design_socket.register_b_transport(this, &Dram::Transport);
  host_socket.register_transport_dbg(this, &Dram::Copy);
}

void Dram::Transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
  unsigned char* stored = Locate(payload);
  if (stored == nullptr) return;
  const unsigned bytes = payload.get_data_length();
  const double due_ns = timing_.Schedule(master_, NowNs(), OffsetOf(payload.get_address()), bytes, payload.is_write());
  delay += sc_core::sc_time(due_ns - NowNs(), sc_core::SC_NS);

  unsigned char* data = payload.get_data_ptr();
  if (payload.is_read()) {
    std::memcpy(data, stored, bytes);
  } else {
    const unsigned char* enables = payload.get_byte_enable_ptr();
    posted_.push_back({due_ns, stored, {data, data + bytes}, {enables, enables + payload.get_byte_enable_length()}});
  }
}

unsigned Dram::Copy(tlm::tlm_generic_payload& payload) {
  unsigned char* stored = Locate(payload);
  if (stored == nullptr) return 0;
  unsigned char* data = payload.get_data_ptr();
  std::memcpy(payload.is_read() ? data : stored, payload.is_read() ? stored : data, payload.get_data_length());
  return payload.get_data_length();
}

unsigned char* Dram::Locate(tlm::tlm_generic_payload& payload) {
  LandDueWrites();
  unsigned char* stored = buffers_.Find(payload.get_address(), payload.get_data_length());
  payload.set_response_status(stored != nullptr ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
  return stored;
}

void Dram::LandDueWrites() {
  for (; !posted_.empty() && posted_.front().due_ns <= NowNs() + kRoundingNs; posted_.pop_front()) {
    const PostedWrite& write = posted_.front();
    for (size_t index = 0; index < write.data.size(); ++index) {
      if (write.enables.empty() || write.enables[index] == TLM_BYTE_ENABLED) write.target[index] = write.data[index];
    }
  }
}

}  // namespace edgemill::sim::model
