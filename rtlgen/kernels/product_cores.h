#pragma once

#include "rtlgen/kernels/core_builder.h"

namespace edgemill::rtlgen {

// The low `width` bits of the product of unsigned operands, as a tree of sums of products that each fit a DSP block.
ir::CoreId Product(CoreBuilder& cores, ir::CoreId a, ir::CoreId b, int width);

// The same for signed operands of one width, which `width` is at most twice.
ir::CoreId SignedProduct(CoreBuilder& cores, ir::CoreId a, ir::CoreId b, int width);

}  // namespace edgemill::rtlgen
