#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <array>
#include <deque>
#include <vector>

#include "sim/board/model/axi_checker.h"
#include "sim/board/model/protocol.h"
#include "sim/board/model/random.h"

namespace edgemill::sim::model {

// Counted over all ports, to place injected errors.
struct Traffic {
  uint64_t read_beats = 0;
  uint64_t write_bursts = 0;
};

// An AXI4 subordinate on the design's pins, which turns each burst into a TLM-2.0 transaction.
class MemoryPort : public sc_core::sc_module {
 public:
  MemoryPort(const sc_core::sc_module_name& name, const Settings& settings, const Pins& pins, uint32_t channel,
             Traffic& traffic);

  // At a rising edge: completes the handshakes, then drives the pins for the next cycle. Throws Breach.
  void Tick(double now_ns, double period_ns);

  tlm_utils::simple_initiator_socket<MemoryPort> socket{"socket"};

 private:
  using Page = std::array<unsigned char, kPageBytes>;

  struct ReadBurst {
    double last_beat_ns = 0;
    uint32_t beats = 0;
    uint32_t sent = 0;
    Page data;
  };

  struct WriteResponse {
    double due_ns;
    uint32_t code;
  };

  void AcceptRead(double now_ns);
  void GatherWrites(double now_ns);
  void FinishWrite(const AddressPins& burst, double now_ns);
  void OfferReadBeat(double next_edge_ns);
  void OfferWriteResponse(double next_edge_ns);
  // Returns the delay in nanoseconds.
  double Transport(tlm::tlm_command command, const AddressPins& burst, Page& data, std::span<unsigned char> enables);
  size_t BeatBytes() const { return settings_.memory.beat.Bytes(); }
  bool Stalls() { return random_.Chance(settings_.stall_probability); }

  const Settings settings_;
  const double lateness_ns_;
  const MemoryOutputs& design_;
  MemoryInputs& board_;
  Traffic& traffic_;
  Random random_;
  AxiChecker checker_;
  tlm::tlm_generic_payload payload_;

  std::vector<ReadBurst> reads_;  // A ring.
  size_t first_read_ = 0;
  size_t read_count_ = 0;

  std::deque<AddressPins> write_addresses_;
  std::deque<WritePins> early_beats_;  // AXI lets data arrive before its address.
  uint32_t gathered_beats_ = 0;
  Page write_data_;
  Page write_enables_;
  std::deque<WriteResponse> responses_;
};

}  // namespace edgemill::sim::model
