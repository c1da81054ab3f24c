#pragma once

#include "dsl/recording/recorder.h"

namespace edgemill::dsl {

// Refuses an operation that its first operand's type does not have, saying what to write instead.
void RequireDefined(const Recorder& recorder, ir::Op op, ir::Type type);
void RequireWrappable(const Recorder& recorder, ir::Type type);

// How to get a `wanted` from a `given`.
std::string ConversionAdvice(ir::Type given, ir::Type wanted);

}  // namespace edgemill::dsl
