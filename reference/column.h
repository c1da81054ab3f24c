#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "edgemill/ir/type.h"

namespace edgemill::reference {

// Enough rows to spread the cost of dispatching an operation, and few enough to stay in the processor's cache.
constexpr uint32_t kBlockRows = 512;

// An overflow on the way to a value.
struct Blame {
  uint32_t cause = 0;  // An entry of the OverflowLog, or 0 for none.
  // While only sums have followed a wrap, the true value is this many times the type's range above the wrapped one, and
  // a later term may bring it back. Otherwise 0.
  int32_t laps = 0;

  bool operator==(const Blame&) const = default;
};

// Set in the cause of a wrap, so that it is the worse of the two kinds.
constexpr uint32_t kWrapBit = uint32_t{1} << 31;

constexpr bool HasWrapped(Blame blame) { return (blame.cause & kWrapBit) != 0; }

// One expression's values for a block of vertices or edges.
struct Column {
  std::vector<ir::Bits> bits;

  // How far from each value a run that reduces in another order may land. All zero unless `inexact`.
  std::vector<double> slack;
  bool inexact = false;
  bool cancels = false;  // Some slack may be out of proportion to its value, as after a difference.

  std::vector<Blame> blame;  // All empty unless `blamed`.
  bool blamed = false;

  explicit Column(size_t rows = kBlockRows) : bits(rows), slack(rows), blame(rows) {}

  // Each keeps its flag's promise.
  void SetInexact(bool value) {
    if (inexact && !value) std::ranges::fill(slack, 0);
    inexact = value;
    cancels &= value;
  }
  void SetBlamed(bool value) {
    if (blamed && !value) std::ranges::fill(blame, Blame{});
    blamed = value;
  }

  void Fill(size_t rows, ir::Bits value, double value_slack = 0, Blame value_blame = {}) {
    std::fill_n(bits.begin(), rows, value);
    SetInexact(value_slack != 0);
    if (inexact) std::fill_n(slack.begin(), rows, value_slack);
    SetBlamed(value_blame.cause != 0);
    if (blamed) std::fill_n(blame.begin(), rows, value_blame);
  }

  void CopyRow(size_t row, const Column& source, size_t source_row) {
    bits[row] = source.bits[source_row];
    slack[row] = source.slack[source_row];
    blame[row] = source.blame[source_row];
    inexact |= source.inexact;
    cancels |= source.cancels;
    blamed |= source.blamed;
  }
};

}  // namespace edgemill::reference
