#pragma once

#include <optional>
#include <vector>

#include "host/pipeline/edge_lines.h"
#include "host/pipeline/slots.h"
#include "ir/dataflow/dataflow.h"

namespace edgemill::host {

// Some rows, over their edges from one partition.
struct Block {
  uint32_t first_row = 0;
  uint32_t rows = 0;
  uint32_t source = 0;
  bool has_carry = false;        // An earlier block left partial reductions for these rows.
  bool is_final = false;         // It updates them.
  bool swaps = false;            // It is the first to read the partition that was filled last.
  std::optional<uint32_t> fill;  // The partition that is filled meanwhile.
};

// One sweep's blocks, in order; without `edges`, those of a sweep that reads none. The partition with the most edges
// comes last and covers every row. Each other one covers only the runs of rows that have edges from it.
std::vector<Block> PlanBlocks(const ir::Dataflow& design, const SlotMap& slots, const graphs::Csr* edges);

struct BlockStreams {
  EdgeLines lines;
  Beats list;  // An ir::BlockDescriptor for each block.
};

BlockStreams LayOutBlocks(const ir::Dataflow& design, const SlotMap& slots, const std::vector<Block>& blocks,
                          const graphs::Csr* edges, const EncodedWeights& weights);

}  // namespace edgemill::host
