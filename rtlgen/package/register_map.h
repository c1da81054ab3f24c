#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ir/dataflow/host_interface.h"

namespace edgemill::rtlgen {

template <typename Register>
struct Placed {
  Register is;
  uint32_t offset = 0;     // In bytes, of its lowest word.
  std::string identifier;  // Its name in lower-case letters, digits and underscores, which no other register has.
};

// Throws UserError if the control port cannot hold the program's parameters or results.
void CheckRegisterSpace(const ir::HostInterface& host);

// Where em_control_port puts each register.
struct RegisterMap {
  explicit RegisterMap(const ir::HostInterface& host);

  std::vector<Placed<ir::Argument>> arguments;
  std::vector<Placed<ir::Readout>> readouts;
};

}  // namespace edgemill::rtlgen
