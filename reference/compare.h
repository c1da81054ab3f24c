#pragma once

#include <string>
#include <vector>

#include "reference/interpreter.h"

namespace edgemill::reference {

// One value as the reference has it.
struct Expected {
  ir::Type type;
  ir::Bits bits = 0;
  double slack = 0;
  bool order_dependent = false;

  double Allowed(Tolerance tolerance) const { return slack == 0 ? 0 : slack + tolerance.absolute; }
  bool Agrees(ir::Bits actual, Tolerance tolerance) const;
};

// A value in a message. It may be any bits at all.
std::string ShowValue(ir::Type type, ir::Bits bits, const graphs::Graph& graph);

// The first few ways in which `actual` differs from the reference, in words; empty if it is verified. The reference
// should come from Interpret with ReplayOf(actual), and have no failure.
std::vector<std::string> Compare(const ir::Program& program, const graphs::Graph& graph, const Reference& reference,
                                 const ir::Results& actual);

}  // namespace edgemill::reference
