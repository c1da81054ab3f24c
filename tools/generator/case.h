// A generated test case. Its programs are syntax trees of the DSL, not IR, so that recording is under test too.
#pragma once

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "graphs/graph.h"
#include "ir/schedule/schedule.h"
#include "target/board_json.h"
#include "tools/generator/operations.h"

namespace edgemill::generator {

using ir::Bits;
using ir::Type;

enum class Form : uint8_t {
  kConstant,
  kNamed,  // A parameter, local, variable, reduction, iteration number, or one of the vertices in hand.
  kVertexCount,
  kEdgeCount,
  kProperty,  // This and the degrees take the vertex as their operand.
  kInDegree,
  kOutDegree,
  kWeight,  // This and an edge's property are of the edge that `bits` names, a Side.
  kEdgeProperty,
  kLookUp,  // A property at a computed vertex.
  kIsRepeat,
  kFrequency,
  kElementNumber,
  kMatrixRow,
  kProduct,  // Of a vector of `bits` elements with a matrix.
  kElement,  // Number `bits` of a vector. This and the next two give a scalar from vectors of `elements`.
  kDot,
  kFold,  // Takes a start, a vector, and a step that reads <name>_total and <name>_item.
  kListSize,
  kListEntry,
  kListContains,
  kArrayEntry,  // Takes an index, and then the entries.
  kOperation
};

struct Expr {
  Form form = Form::kConstant;
  Type type;
  std::string name;  // Of what it reads, or of its operation.
  std::vector<Expr> operands;
  Bits bits = 0;          // A constant's, or a slice's lowest place.
  uint32_t elements = 0;  // Of a vector that it reads. An operation on vectors has none, and works on each element.
};

enum class Side : uint8_t { kEdge, kFromVertex, kFromNeighbor };

// Each comment lists the statement's `values`.
enum class Action : uint8_t {
  kParameter,  // Its value.
  kSource,
  kList,      // Its entries.
  kProperty,  // Its initial value.
  kDistance,
  kEdgeProperty,  // Its constant initial value.
  kMatrix,        // Its entries, in rows of `elements`.
  kInput,         // A pattern that repeats over the vertices.
  kLet,
  kVariable,
  kAssign,
  kReduction,
  kReduce,      // The term, and for an arg-min its vertex.
  kReduceInto,  // The vertex and the term.
  kUpdate,
  kUpdateEdge,
  kIf,
  kSweep,  // The first rank and the end, or a condition, unless it covers every vertex.
  kEdges,
  kCommon,  // The loop over common neighbours. Its direction is that of the neighbour's edges.
  kRepeat,  // The count. A loop's name is that of its iteration number.
  kUntil,   // The count, and the condition. Defines <name>_met.
  kStable,  // The count, if it has one.
  kWarn,
  kOutput,
  kOutputProperty,
  kRecord  // Its body does the same to each field of one record or array, and the language does that in one step.
};

// An arg-min is read as <name>.key and <name>.at.
enum class Reducer : uint8_t { kSum, kMin, kMax, kAnd, kOr, kXor, kProduct, kSaturatingSum, kArgMin, kMostFrequent };
// A loop over common neighbours may leave its direction to be that of the edge loop.
enum class Direction : uint8_t { kIn, kOut, kAll, kSame };
enum class Hint : uint8_t { kNone, kFuse, kNoFuse, kIndependent };

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  Action action = Action::kLet;
  std::string name;
  Type type;
  std::vector<Expr> values;
  Block body;
  Block otherwise;
  std::vector<std::string> watched;
  Reducer reducer = Reducer::kSum;
  Direction direction = Direction::kIn;
  Hint hint = Hint::kNone;
  uint32_t elements = 0;  // If what it names is a vector. A scalar value then stands for each element.
};

struct EdgeList {
  uint32_t vertices = 0;
  std::vector<graphs::Edge> edges;
};

// Outputs and warnings by name.
using Outcome = std::map<std::string, std::vector<Bits>>;
constexpr const char* kIterations = "iterations";

struct Case {
  uint64_t seed = 0;
  std::vector<Block> programs;  // They share no name, so one design can hold them all.
  Type weight_type = ir::UIntType(8);
  bool negative_weights = false;
  std::vector<EdgeList> graphs;
  std::map<std::string, double> knobs;  // Over the preset `narrow`.
  std::set<std::string> disabled_passes;
  double stall_probability = 0;
  std::string board = target::kDefaultBoard;
};

// Every generated loop ends well within this.
constexpr uint32_t kMaxIterations = 2000;
constexpr int kListCapacity = 4;
constexpr Type kWord = ir::UIntType(32);

// A field is a scalar of its own, named after its record. An array's fields are numbers.
constexpr std::string_view kFieldMark = "__";
inline bool IsField(const std::string& name) { return name.find(kFieldMark) != std::string::npos; }
inline std::string RecordOf(const std::string& name) { return name.substr(0, name.find(kFieldMark)); }
inline std::string FieldOf(const std::string& name) { return name.substr(name.find(kFieldMark) + kFieldMark.size()); }
inline bool IsOfArray(const std::string& field) { return std::isdigit(FieldOf(field).front()) != 0; }

// What a float sum that rounds can reach is named after its type, and is compared within a tolerance.
inline std::string InexactStem(Type type) { return "inexact" + std::to_string(type.bits) + "_"; }

inline Expr Constant(Type type, Bits bits) { return {.type = type, .bits = bits & ir::Mask(type.bits)}; }
inline Expr Named(std::string name, Type type) { return {Form::kNamed, type, std::move(name)}; }
inline Expr Own() { return Named("v", ir::kVertex); }
inline Expr Neighbor() { return Named("u", ir::kVertex); }
inline Expr Third() { return Named("third.vertex", ir::kVertex); }
inline Expr Read(const Statement& property, Expr vertex) {
  return {Form::kProperty, property.type, property.name, {std::move(vertex)}, 0, property.elements};
}
inline Expr Read(const Statement& property, Side edge) {
  return {Form::kEdgeProperty, property.type, property.name, {}, static_cast<Bits>(edge)};
}
inline Expr Apply(std::string operation, Type type, std::vector<Expr> operands) {
  return {Form::kOperation, type, std::move(operation), std::move(operands)};
}

// The elements of its value, or 0 for a scalar.
inline uint32_t Length(const Expr& expr) {
  if (expr.form >= Form::kElement && expr.form <= Form::kFold) return 0;
  if (expr.elements != 0) return expr.elements;
  uint32_t length = 0;
  for (const Expr& operand : expr.operands) length = std::max(length, Length(operand));
  return length;
}

inline ir::ScheduleRequest RequestFor(const std::map<std::string, double>& knobs) {
  ir::ScheduleRequest request{ir::Preset::kNarrow};
  for (const auto& [name, value] : knobs) request.tunings.push_back({name, value});
  return request;
}

inline bool IsLoop(const Statement& statement) {
  return statement.action >= Action::kRepeat && statement.action <= Action::kStable;
}

inline bool ChangesProperty(const Statement& statement) {
  return statement.action >= Action::kReduceInto && statement.action <= Action::kUpdateEdge;
}

// Visits a statement before those that it holds. The block may be const.
template <typename Statements, typename Visit>
void ForEachStatement(Statements& block, const Visit& visit) {
  for (auto& statement : block) {
    visit(statement);
    ForEachStatement(statement.body, visit);
    ForEachStatement(statement.otherwise, visit);
  }
}

template <typename Exprs, typename Visit>
void ForEachExpr(Exprs& roots, const Visit& visit) {
  for (auto& expr : roots) {
    visit(expr);
    ForEachExpr(expr.operands, visit);
  }
}

// The language watches a record whole.
inline std::set<std::string> WatchedWholes(const Statement& loop) {
  std::set<std::string> wholes;
  for (const std::string& name : loop.watched) wholes.insert(RecordOf(name));
  return wholes;
}

inline bool ReadsWeights(const Block& block) {
  bool found = false;
  ForEachStatement(block, [&](const Statement& statement) {
    ForEachExpr(statement.values, [&](const Expr& expr) { found |= expr.form == Form::kWeight; });
  });
  return found;
}

// All the case's programs, one after another.
inline Block Joined(const Case& test) {
  Block joined;
  for (const Block& program : test.programs) joined.insert(joined.end(), program.begin(), program.end());
  return joined;
}

}  // namespace edgemill::generator
