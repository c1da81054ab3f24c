// What the generator may make. A configuration file's members replace those of default.json.
#pragma once

#include <array>

#include "tools/generator/case.h"

namespace edgemill::generator {

// The two sides of the grammar's rules. An If's branches follow the rules of the block around it.
enum class Context : uint8_t { kProgram, kLoop, kSweep, kEdges, kCommon };
enum class Production : uint8_t {
  kLet,
  kIf,
  kVariable,
  kAssign,
  kWarn,
  kSweep,
  kRepeat,
  kUntil,
  kStable,
  kMonotone,  // A whole loop that spreads levels, distances, labels or masks until they are stable.
  kNearMiss,  // The same with one twist, which should cost it some saving.
  kRounds,    // A search by levels, a peeling or a relabelling, with up to two of its parts redrawn.
  kEdges,
  kUpdate,
  kReduce,
  kActiveSweep,
  kLookUp,
  kReduceInto,
  kIsRepeat,
  kCommon,
  kUpdateEdge,
  kVector,
  kProduct,
  kElement,
  kDot,
  kFold,
  kRecord,
  kArrayEntry,
  kRounding  // A whole loop whose float sums round.
};

// How a loop reads what another wrote: at its own vertex, at a neighbour, through a global reduction, or in a later
// iteration.
enum class Dependence : uint8_t { kOwn, kNeighbor, kGlobal, kCarried };
// Coverage is sufficient once each listed choice has appeared, or also each operation as an operand of every other.
enum class Sufficiency : uint8_t { kEach, kPairs };

// Each enumeration's names in JSON, by value.
std::span<const std::string_view> Names(Form);
std::span<const std::string_view> Names(Action);
std::span<const std::string_view> Names(Reducer);
std::span<const std::string_view> Names(Direction);
std::span<const std::string_view> Names(Side);
std::span<const std::string_view> Names(Hint);
std::span<const std::string_view> Names(Context);
std::span<const std::string_view> Names(Production);
std::span<const std::string_view> Names(Dependence);
std::span<const std::string_view> Names(Sufficiency);

template <typename Enum>
std::string NameOf(Enum value) {
  return std::string(Names(value)[static_cast<size_t>(value)]);
}

// Relative frequencies, each at least 1.
template <typename Choice>
using Weighted = std::map<Choice, uint32_t>;

struct Config {
  Weighted<std::string> operations;
  std::vector<Type> types;
  std::vector<Type> weight_types;
  std::vector<Reducer> reducers;
  std::map<Context, Weighted<Production>> grammar;  // What each kind of block may hold.
  std::set<Dependence> dependences;
  Sufficiency sufficiency = Sufficiency::kPairs;
  uint32_t statements = 0;  // Most that one block draws.
  uint32_t nesting_depth = 0;
  uint32_t expression_depth = 0;
  uint32_t programs_per_case = 0;
  uint32_t graphs_per_case = 0;
  uint32_t vertices = 0;
  uint32_t edges = 0;
  std::vector<std::string> boards;
  std::map<std::string, std::vector<double>> knobs;  // The values to draw for each setting of a schedule.
};

}  // namespace edgemill::generator
