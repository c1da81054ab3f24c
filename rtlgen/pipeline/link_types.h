#pragma once

#include "rtlgen/lowering/engine_kernels.h"

namespace edgemill::rtlgen {

// The sizes from which every setting and every link's type follows: counts of lanes and streams, and else bits.
struct Widths {
  Widths(const ir::Dataflow& design, const EngineKernels& kernels);

  int vertices, lanes, edge_streams;
  int lane, owner, slot, offset;
  int state, state_stride, word, vertex;
  int value, weight, edge, term, total;
};

std::vector<ir::LinkField> LinkType(ir::Payload payload, const Widths& w);

}  // namespace edgemill::rtlgen
