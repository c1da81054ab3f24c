#pragma once

#include <functional>
#include <string_view>

#include "ir/program.h"

namespace edgemill::ir {

// Where an expression is evaluated. A sweep's range is a hint, and never is.
enum class Level : uint8_t { kHint, kScalar, kInitial, kOfVertex, kOfEdge, kOfCommon };

// A reducer's function is no root: rewriting it could change how it rounds.
using VisitRoot = std::function<void(NodeId& root, Level level)>;
void ForEachRoot(Errand& errand, const VisitRoot& visit);
void ForEachCombine(Errand& errand, const std::function<void(NodeId&)>& visit);

// What a Lookup gives where there is no vertex.
constexpr Bits Absent(Type type) { return type == kVertex ? kNoVertex : 0; }

// As in "reads a computed vertex".
std::string_view Purpose(const Errand& errand);
// The same after its line, as in "cdlp.cpp:9 finds the most frequent term".
std::string Describe(const Errand& errand);

// The first thing in a program that only the pipeline has hardware for, as in "cdlp.cpp:9 keeps values on edges".
std::optional<std::string> WhyOnlyPipeline(const Program& program);

// Whether it compares lists of neighbours, which must then ascend.
bool ComparesLists(const Program& program);
bool HasVectors(const Program& program);

}  // namespace edgemill::ir
