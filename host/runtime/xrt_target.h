#pragma once

#include <string>
#include <vector>

namespace edgemill::host {

// How to find one design in an xclbin.
struct XrtTarget {
  std::string kernel;
  std::string compute_unit;              // Named after a hash of the Verilog, so that no other design answers to it.
  std::vector<int> argument_of_channel;  // The number of an argument that points into each channel.
};

}  // namespace edgemill::host
