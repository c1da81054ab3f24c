#pragma once

#include "ir/program.h"

namespace edgemill::ir {

constexpr int kMaxLoopDepth = 64;

// Throws InternalError, naming the place, unless the program keeps every rule of program.h and op.h.
void Verify(const Program& program);

// The rules that hold wherever a node is used: operands come first, and types suit operations.
void Verify(const Expressions& expressions);

bool IsValid(Type type);

// Of a vector, and of a matrix's row or column.
constexpr uint32_t kMostElements = 4096;

}  // namespace edgemill::ir
