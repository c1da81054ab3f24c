#pragma once

#include "reference/state.h"

namespace edgemill::reference {

void RunErrand(State& state, const ir::Errand& errand);

}  // namespace edgemill::reference
