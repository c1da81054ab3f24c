#pragma once

#include <vector>

#include "ir/dataflow/host_interface.h"
#include "rtlgen/lowering/task.h"

namespace edgemill::rtlgen {

// An edge's properties, as they lie together in memory from bit 0 up. The records of every direction have them all.
struct RecordLayout {
  // First the words through which sweeps and units hand each other operands and results, then the outputs, each padded
  // to whole words, and then the others.
  std::vector<ir::PropertyId> fields;
  std::vector<ir::PropertyId> kept;  // Those that are neither such words nor padding.
  std::vector<ir::SavedField> saved;
  int bits = 0;
  // The fields that are read of the edges to a common neighbour lie among these.
  size_t first_listed = 0;
  size_t listed = 0;
};

// Adds the padding to the program. Throws UserError if a record would be too wide.
RecordLayout LayOutRecords(ir::Program& program, const std::vector<ir::PropertyId>& operands,
                           const std::vector<Task>& tasks);

}  // namespace edgemill::rtlgen
