#pragma once

#include "ir/cores/core_builder.h"

namespace edgemill::ir {

// The low `width` bits of the product of unsigned operands, as a tree of sums of products that each fit a DSP block.
CoreId Product(CoreBuilder& cores, CoreId a, CoreId b, int width);

// The same for signed operands of one width, which `width` is at most twice.
CoreId SignedProduct(CoreBuilder& cores, CoreId a, CoreId b, int width);

}  // namespace edgemill::ir
