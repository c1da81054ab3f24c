#pragma once

#include "ir/program.h"

namespace edgemill::test {

// A valid program with nested loops, sweeps of every kind and every operation. It may never converge.
ir::Program RandomProgram(uint64_t seed);

}  // namespace edgemill::test
