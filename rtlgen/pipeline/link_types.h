#pragma once

#include "edgemill/ir/lowering/engine_kernels.h"

namespace edgemill::ir {

// The sizes from which every setting and every link's type follows: counts of lanes and streams, and else bits.
struct Widths {
  Widths(const Dataflow& design, const EngineKernels& kernels);

  int vertices, lanes, edge_streams;
  int lane, owner, slot, offset;
  int state, state_stride, word, vertex;
  int value, weight, edge, term, total;
};

std::vector<LinkField> LinkType(Payload payload, const Widths& w);

}  // namespace edgemill::ir
