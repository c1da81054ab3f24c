#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace edgemill::test {

// What the mock of XRT takes for an xclbin. Its one card, number 0, is the simulated board.
struct MockXclbin {
  std::string simulator;
  std::string compute_unit;          // As "kernel:unit".
  int data_mhz = 0, kernel_mhz = 0;  // 0 for an xclbin that has no section of clocks.
  std::vector<int> channel_of;       // By argument; -1 for a number.

  void Write(const std::filesystem::path& file) const;
};

}  // namespace edgemill::test
