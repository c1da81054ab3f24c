#pragma once

#include "ir/floats/words.h"

namespace edgemill::ir::words {

// Each is a table of 32 entries and a short series, in fixed point. They exist for Word and for Signal.
template <typename W>
W Exp(Type type, W value);
template <typename W>
W Log(Type type, W value);

}  // namespace edgemill::ir::words
