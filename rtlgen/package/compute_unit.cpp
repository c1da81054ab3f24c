#include "rtlgen/package/compute_unit.h"

#include <sstream>

#include "support/hash.h"

namespace edgemill::rtlgen {

std::string ComputeUnitName(const Sources& sources) {
  Sha256 hash;
  for (const auto& [path, text] : sources.files) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) hash.AddField(line.substr(0, line.find("//")));
  }
  return "em_" + hash.Finish().substr(0, 8);
}

}  // namespace edgemill::rtlgen
