#pragma once

#include <cstdint>
#include <span>
#include <tlm>

namespace edgemill::sim::model {

// SystemC counts picoseconds. A time that falls on a clock edge must not miss it by rounding.
inline constexpr double kRoundingNs = 0.001;

inline double NowNs() { return static_cast<double>(sc_core::sc_time_stamp().value()) / 1000; }

// Sets a payload up for one transfer. No byte enables means every byte.
inline void Describe(tlm::tlm_generic_payload& payload, tlm::tlm_command command, uint64_t address,
                     std::span<unsigned char> data, std::span<unsigned char> enables = {}) {
  payload.set_command(command);
  payload.set_address(address);
  payload.set_data_ptr(data.data());
  payload.set_data_length(static_cast<unsigned>(data.size()));
  payload.set_streaming_width(static_cast<unsigned>(data.size()));
  payload.set_byte_enable_ptr(enables.data());
  payload.set_byte_enable_length(static_cast<unsigned>(enables.size()));
  payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

}  // namespace edgemill::sim::model
