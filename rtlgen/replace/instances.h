// Takes a design's top module apart, so that an instance can be checked, built or synthesised by itself.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "rtlgen/design.h"
#include "rtlgen/netlist/netlist.h"

namespace edgemill::rtlgen {

class Instances {
 public:
  // The design must outlive this.
  explicit Instances(const Design& design);

  // With its modules under the design's own names.
  const Module& Top() const { return top_; }
  // Whether the sources hold that very module. An edited folder's may not.
  bool IsAsGenerated() const { return is_as_generated_; }

  // The paths of the sources that an instance needs.
  std::set<std::string> FilesOf(const Instance& instance) const;
  // Those of the design's replacements that it is or holds.
  std::vector<const Replacement*> ReplacedIn(const Instance& instance) const;

  // A module of the caller's, with all that it needs.
  Sources With(const Module& top) const;
  // A top module, named `alone`, whose ports are the instance's pins.
  static Module Alone(Instance instance);

 private:
  const Design& design_;
  Module top_;
  bool is_as_generated_ = false;
  std::map<std::string, std::string, std::less<>> file_of_module_;
  std::map<std::string, std::set<std::string>> modules_in_file_;  // That it instantiates.
};

// A template's pins say which way they go.
inline bool IsOutput(const Binding& pin) { return pin.name.ends_with("_o"); }

// The same for instances that differ only in their names and their nets.
std::string KindOf(const Instance& instance);

}  // namespace edgemill::rtlgen
