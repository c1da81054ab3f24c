// Blame for an overflow travels with the value, and fails the run only if the value is kept.
#pragma once

#include <array>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "ir/program.h"
#include "reference/column.h"

namespace edgemill::reference {

// The entries that one operation is blamed under. Each is 0 if it is not checked for that.
struct Causes {
  uint32_t wrap = 0;
  uint32_t infinity = 0;  // Finite operands gave an infinite float, or the value that means unreached.
};

class OverflowLog {
 public:
  explicit OverflowLog(const ir::Program& program);

  // `statement` stands in for the line of a reduction's function, and of a node that has none.
  Causes Register(const ir::Node& node, const ir::SourceLine& statement, bool is_reduction);

  // Throws Failure if one of the values has wrapped.
  void Keep(std::span<const Blame> blame) const;
  void Keep(const Column& column, size_t rows) const { Keep({column.blame.data(), column.blamed ? rows : 0}); }
  // Throws Failure for an output that an overflow made infinite. `output` is as in "distance of vertex 7".
  [[noreturn]] void FailInfinite(Blame blame, const std::string& output, bool is_distance) const;

 private:
  struct Entry {
    ir::SourceLine where;
    ir::Op op = ir::Op::kAdd;
    ir::Type type;
    bool is_reduction = false;

    std::string Event() const;
  };

  std::set<ir::Type> distance_types_;
  std::vector<Entry> entries_{1};
};

// A float's infinities and NaNs, and any other type's largest value.
bool IsInfinite(ir::Type type, ir::Bits bits);

// Sets the blame of an operation's results, whose bits are known. `wrapped` marks the rows that wrapped, if any did.
void PropagateBlame(const ir::Expressions& expressions, const ir::Node& node, Causes causes,
                    std::array<const Column*, 3> operands, const uint8_t* wrapped, size_t rows, Column& result);

// Adds the consecutive runs of terms that stop at `ends` to the totals from `first` on, for a checked sum that is not
// of floats. Only a total that does not fit is left blamed.
void AddExactly(ir::Type type, Causes causes, const Column& terms, std::span<const uint32_t> ends, size_t first,
                Column& totals);

// The blame of a value that some operation other than a sum made from two others.
inline Blame Worse(Blame a, Blame b) { return {std::max(a.cause, b.cause)}; }

}  // namespace edgemill::reference
