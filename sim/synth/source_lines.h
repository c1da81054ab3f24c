#pragma once

#include <map>
#include <string>

#include "rtlgen/netlist/sources.h"
#include "sim/synth/hierarchy.h"

namespace edgemill::sim {

// The user's source lines, as the comments of generated modules, not templates, give them: after a signal's
// declaration, or on the line above an instance.
class SourceLines {
 public:
  explicit SourceLines(const rtlgen::Sources& sources);

  // The line behind a signal, or behind the nearest instance around it that has one; else empty.
  std::string Find(const Hierarchy& hierarchy, Hierarchy::Place place) const;

 private:
  void ReadModule(const std::string& module, const std::string& verilog);

  std::map<std::pair<std::string, std::string>, std::string> by_module_and_name_;
};

}  // namespace edgemill::sim
