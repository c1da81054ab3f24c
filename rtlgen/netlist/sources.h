#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace edgemill::rtlgen {

// All the Verilog of one design.
struct Sources {
  std::string top;
  std::map<std::string, std::string> files;  // Contents by relative path.
};

}  // namespace edgemill::rtlgen
