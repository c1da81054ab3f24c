#pragma once

#include "dsl/recording/recorder.h"

namespace edgemill::dsl {

// Refuses an operation that its first operand's type does not have, saying what to write instead.
void RequireDefined(const Recorder& recorder, ir::Op op, ir::Type type);
void RequireWrappable(const Recorder& recorder, ir::Type type);

// How to get a `wanted` from a `given`.
std::string ConversionAdvice(ir::Type given, ir::Type wanted);

// `what` is the subject of the error, as in "a Variable".
void RequireNoVector(const Recorder& recorder, const Fields& fields, std::string_view what);

// The cause and the remedy, if the property cannot be an output.
std::optional<std::string_view> WhyNoOutput(const ir::Property& property);

}  // namespace edgemill::dsl
