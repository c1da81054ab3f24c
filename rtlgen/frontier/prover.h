#pragma once

#include <memory>

#include "ir/expression.h"

namespace edgemill::rtlgen {

// Decides claims about expressions, bit for bit, with Z3. It may fail to prove what is true: products, quotients and
// most float arithmetic are to it only functions of their operands, and its work on each claim is bounded.
class Prover {
 public:
  explicit Prover(const ir::Expressions& nodes);
  ~Prover();

  // Whether a Bool is true whatever its leaves hold.
  bool Holds(ir::NodeId claim);

 private:
  class Solver;
  std::unique_ptr<Solver> solver_;
};

}  // namespace edgemill::rtlgen
