#pragma once

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace edgemill::sim {

// An instance of a module, at any depth.
struct Scope {
  std::string path;  // Dotted, from the top module, whose own is empty.
  std::string module;
  uint32_t parent = 0;
  uint32_t outermost = 0;  // The instance of the top module that this is, or lies in.
};

// Every instance in a design. Scope 0 is the top module.
class Hierarchy {
 public:
  // Reads the BLIF of a design that has not been flattened.
  Hierarchy(std::istream& blif, const std::string& top);

  const std::vector<Scope>& Scopes() const { return scopes_; }

  struct Place {
    uint32_t scope;
    std::string name;  // Within the scope.
  };

  // Where a cell or a net of the flattened design came from.
  Place Locate(std::string_view flat_name) const;

 private:
  std::vector<Scope> scopes_;
  std::map<std::string, uint32_t, std::less<>> by_path_;
};

}  // namespace edgemill::sim
