#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "edgemill/ir/type.h"
#include "target/resources.h"

namespace edgemill::rtlgen {

enum class PortDirection : uint8_t { kInput, kOutput };

struct Port {
  PortDirection direction = PortDirection::kInput;
  std::string name;
  int width = 1;
};

// A wire, or a register that takes `value` on each enabled clock edge. A wire with no value is driven by an instance.
struct Signal {
  std::string name;
  int width = 1;
  std::string value;
  std::string comment;
  bool is_register = false;
  enum class Role : uint8_t {
    kPlain,
    kKept,         // A register that synthesis must not absorb.
    kDieCrossing,  // One at either side of a border between dies.
    kSynchroniser
  } role = Role::kPlain;
  std::string clock;               // Of a register, unless it is the module's.
  std::optional<uint32_t> border;  // Between dies, which its value crosses.
};

struct Binding {
  std::string name;
  std::string value;
  int width = 1;  // Of a pin of the top module's instances.
};

struct Instance {
  std::string module;
  std::string name;
  std::vector<Binding> parameters;
  std::vector<Binding> connections;
  std::string comment;
  target::Resources cost;  // Estimated, for an instance of the top module.
};

struct Module {
  std::string name;
  std::string comment;
  std::vector<Port> ports;
  std::vector<Signal> signals;  // A wire comes after what it reads.
  std::vector<Instance> instances;
  std::vector<Binding> outputs;  // Output ports and wires that no instance drives.
  std::string clock = "clk_i";
  std::string enable;  // Of every register; empty for always.
};

// A sized literal: 8'h2a.
std::string Literal(int width, ir::Bits bits);

// Verilog lists the highest bits first.
std::string Concatenate(std::vector<std::string> from_bit_zero);

// Adds a chain of registers like `first`, named NAME_q1 and so on, and gives its end: the value itself if there are
// none.
std::string Registered(Module& module, Signal first, uint32_t registers);

// Users' text as part of an identifier: letters, digits and underscores, starting with a letter.
std::string Identifier(std::string_view text);

// The stem, or else the first of STEM_2, STEM_3 and so on that is not yet taken.
std::string Claim(const std::string& stem, std::set<std::string>& taken);

// Verilog-2005. Users' text in a comment cannot end it or become a directive.
std::string PrintVerilog(const Module& module);

}  // namespace edgemill::rtlgen
