#pragma once

#include "dsl/recording/draft.h"

namespace edgemill::dsl {

// Turns a draft into IR. A scalar expression gets a variable of its own, assigned where it was written, if it is used
// in a deeper loop or after one of its variables has changed.
ir::Program Finish(const Draft& draft);

}  // namespace edgemill::dsl
