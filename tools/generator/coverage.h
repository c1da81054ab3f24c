// What a set of programs exercises, measured on their syntax trees.
#pragma once

#include "tools/generator/config.h"

namespace edgemill::generator {

// A pair is one operation as the direct operand of another; a nesting is a statement in a kind of block.
enum class Aspect : uint8_t { kOperation, kPair, kType, kReducer, kNesting, kDependence };
using Features = std::map<Aspect, std::set<std::string>>;

void AddFeatures(const Block& program, Features& features);

// The configuration's sufficiency criterion. It holds only the pairs that the configured types make possible.
Features Required(const Config& config);

// Whether a program keeps to the required operations, reducers and dependences.
bool IsPermitted(const Block& program, const Features& required);

bool IsSufficient(const Features& reached, const Features& required);

// A line for each aspect, with the first few features that are missing.
std::string CoverageReport(const Features& reached, const Features& required);

}  // namespace edgemill::generator
