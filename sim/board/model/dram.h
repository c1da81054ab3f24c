#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <deque>
#include <vector>

#include "sim/board/model/buffers.h"
#include "sim/board/model/protocol.h"

namespace edgemill::sim::model {

// One master's memory, as a TLM-2.0 target that annotates each burst with its delay. A read sees what memory holds when
// it is asked for, and a write lands only when its response is due, so a design that does not wait reads stale data.
class Dram : public sc_core::sc_module {
 public:
  Dram(const sc_core::sc_module_name& name, const Settings& settings, target::MemoryTiming& timing, uint32_t master);

  void Allocate(uint64_t address, uint64_t bytes) { buffers_.Add(address, bytes); }

  tlm_utils::simple_target_socket<Dram> design_socket{"design_socket"};
  tlm_utils::simple_target_socket<Dram> host_socket{"host_socket"};  // Debug transport only: copies take no time.

 private:
  struct PostedWrite {
    double due_ns;
    unsigned char* target;
    std::vector<unsigned char> data;
    std::vector<unsigned char> enables;
  };

  void Transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
  unsigned Copy(tlm::tlm_generic_payload& payload);
  unsigned char* Locate(tlm::tlm_generic_payload& payload);
  void LandDueWrites();

  Buffers buffers_;
  target::MemoryTiming& timing_;
  const uint32_t master_;
  std::deque<PostedWrite> posted_;
};

}  // namespace edgemill::sim::model
