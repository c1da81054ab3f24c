// What `edgemill module` gives.
#pragma once

#include <string>
#include <vector>

namespace edgemill::rtlgen {

struct ModuleGroup {
  struct Entry {
    int number = 0;  // Within its engine, if it has one.
    std::string name;
    std::string summary;
  };

  std::string title;
  std::vector<Entry> modules;
};

// Every module that can be replaced.
std::vector<ModuleGroup> ListModules();

// The module's Verilog, under a preamble for whoever will change it.
std::string WorkingCopy(const std::string& module);

}  // namespace edgemill::rtlgen
