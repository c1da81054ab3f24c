#pragma once

#include "rtlgen/lowering/reduction_slots.h"

namespace edgemill::rtlgen {

// What the units need in order to serve all of a program's errands. A size is 0 if none needs it.
struct ErrandSizes {
  explicit ErrandSizes(const ir::Program& program);

  // Float32 sums are carried in binary64, as a hub may have millions of terms in sequence.
  ReductionSlots scattered;
  ReductionSlots common;
  std::map<const ir::Errand*, std::vector<uint32_t>> first_fields;  // Of each of its reductions, among those.

  int entry_bits = 0;  // Of the table.
  int key_bits = 0;    // Of the tally.
  bool is_tally_flagged = false;
  int constant_bits = 0;
  int operand_bits = 0;  // What they take of an edge's record.
  bool table_takes_records = false;
};

}  // namespace edgemill::rtlgen
