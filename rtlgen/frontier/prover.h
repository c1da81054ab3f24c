#pragma once

#include <map>
#include <string>

#include "ir/expression.h"

namespace edgemill::rtlgen {

// Decides claims about one program's expressions, bit for bit. It may fail to prove what is true, and once its budget
// is spent it proves nothing more, so that no program takes long to compile.
class Prover {
 public:
  // In the solver's units: about ten seconds.
  static constexpr uint64_t kBudget = 60'000'000;

  explicit Prover(const ir::Expressions& nodes, uint64_t budget = kBudget) : nodes_(nodes), budget_(budget) {}

  // Whether a Bool is true whatever its leaves hold.
  bool Holds(ir::NodeId claim);
  bool IsSpent() const { return budget_ == 0; }

 private:
  const ir::Expressions& nodes_;
  uint64_t budget_;
  std::map<std::string, bool> verdicts_;  // By the hash of a claim.
};

}  // namespace edgemill::rtlgen
