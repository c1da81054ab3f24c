#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir/expression.h"
#include "sim/board/model/protocol.h"

namespace edgemill::api {

// The first value that a simulated design got wrong. Values are as a message shows them.
struct WrongValue {
  struct Term {
    std::string neighbor;
    std::string value;

    bool operator==(const Term&) const = default;
  };
  // What one of the sweep's reductions should have been given for the vertex.
  struct Reduction {
    ir::SourceLine where;
    uint64_t edges = 0;
    std::vector<Term> terms;  // The first so many that are not the identity.
    uint64_t more_terms = 0;
  };

  ir::SourceLine where;
  std::string name;                   // Of a property or a variable.
  std::optional<std::string> vertex;  // None for a variable.
  std::string actual, expected;
  std::vector<Reduction> reductions;
};

// Where to look for what made a simulation fail. Each member is given if it is known.
struct Fault {
  sim::model::CycleRange cycles;  // The fault shows in the last.
  std::string instance;
  std::string link;
  std::optional<uint64_t> sweep;  // As sim::SweepCounter numbers them.
  std::optional<WrongValue> value;
  uint32_t channel = 0;  // Of the vertex.
};

}  // namespace edgemill::api
