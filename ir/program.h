#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "ir/expression.h"

namespace edgemill::ir {

// Positions in Program's lists.
using ParameterId = uint32_t;
using PropertyId = uint32_t;
using VariableId = uint32_t;
using MatrixId = uint32_t;

enum class Direction : uint8_t { kIn, kOut, kBoth };

// A value given at run time.
struct Parameter {
  enum class Default : uint8_t { kValues, kBusiestVertex };
  // Both ends included.
  struct Range {
    Bits least = 0;
    Bits most = 0;
  };
  // The capacity of a set of vertices, which has no registers: it reaches the design as a property.
  static constexpr uint32_t kSet = UINT32_MAX;

  std::string name;
  Type type;
  uint32_t list_capacity = 0;  // 0 for a single value.
  Default default_kind = Default::kValues;
  std::vector<Bits> default_values;  // A single value or a set that has none must be given.
  SourceLine where;
  std::optional<Range> range;

  bool IsSet() const { return list_capacity == kSet; }
  bool Allows(Bits value) const;
};

// One scalar a vertex or an edge, or a vector of them a vertex. A record's field is named "name.field".
struct Property {
  enum class Source : uint8_t {
    kExpression,
    kInput,  // A column given by the user, else the constant `initial`.
    kInDegree,
    kOutDegree
  };

  std::string name;
  Type type;
  Source source = Source::kExpression;
  // Reads parameters, counts, the vertex's id and the initial values of earlier properties. Unused for degrees.
  NodeId initial{};
  bool is_output = false;
  bool is_distance = false;  // Its type's largest value means unreached.
  SourceLine where;
  std::optional<ParameterId> listed_by;  // Makes an input hold how often this set lists each vertex.
  // The edges that hold it, if vertices do not. Its `initial` is then a constant. Under kBoth each end has its own.
  std::optional<Direction> edges;
  // Of a vector, which only errands reach, an element at a time. Unless it is an input, each element is stored before
  // it is loaded.
  uint32_t elements = 0;
  // It only joins the stages of one vertex loop, so an overflow in it fails the run only if it reaches something else.
  bool is_temporary = false;

  bool IsOnChip() const { return !edges && elements == 0; }
};

// Constants that are given at run time, row by row.
struct Matrix {
  std::string name;
  Type type;
  uint32_t rows = 0;
  uint32_t columns = 0;
  std::vector<Bits> default_values;  // A matrix that has none must be given.
  SourceLine where;
};

// A scalar that persists between sweeps, starting with all bits zero.
struct Variable {
  std::string name;
  Type type;
  bool is_output = false;
  std::string warning;  // If not empty, shown when this Bool ends true.
  SourceLine where;
  bool fails = false;  // The warning fails the run.
  // Drops the failure from runs whose user set this parameter. Hardware cannot know that, so it never holds one.
  std::optional<ParameterId> unless_set;
};

struct Weight {
  Type type;
  bool non_negative = false;
  SourceLine where;
};

// An associative, commutative function over one or more fields.
struct Reducer {
  std::vector<NodeId> combine;  // For each field; reads only kLeft and kRight.
  std::vector<Bits> identity;

  bool operator==(const Reducer&) const = default;
};

// A term that is conditional selects the identity.
struct EdgeReduction {
  Reducer reducer;
  std::vector<NodeId> terms;  // Read scalars, the vertex, the edge and the neighbour.
  SourceLine where;
};

struct GlobalReduction {
  Reducer reducer;
  std::vector<NodeId> terms;        // Read scalars, the vertex and its edge reductions.
  std::vector<VariableId> targets;  // Overwritten when the sweep ends.
  SourceLine where;
};

// An update that is conditional selects the old value.
struct Update {
  PropertyId property = 0;
  NodeId value{};  // Reads scalars, the vertex and its edge reductions.
  SourceLine where;
};

// What the source says about joining a sweep with those beside it. It never changes what the program means.
struct FusionHints {
  enum class Request : uint8_t { kNone, kFuse, kNoFuse };

  Request request = Request::kNone;
  bool independent = false;  // Marked free of dependences.
  // If the source sweeps a range of vertices: its first rank and its end, UInt<32>, from scalars. The sweep still
  // visits every vertex, and its updates and global terms are already conditional on the range.
  std::vector<NodeId> range;
};

// One visit to all vertices, and over their edges if it reduces or updates them. Everything that it reads stood when it
// began. It updates a property at most once.
struct Sweep {
  Direction direction = Direction::kIn;
  std::vector<EdgeReduction> edge_reductions;
  std::vector<Update> updates;
  std::vector<GlobalReduction> global_reductions;
  SourceLine where;
  FusionHints fusion;
  std::vector<Update> edge_updates;  // Their values read what an edge reduction's terms do.

  bool ReadsEdges() const { return !edge_reductions.empty() || !edge_updates.empty(); }
};

// The kinds of errand. An expression is of each of the errand's items unless noted, and reads no edge reduction.

// The target of each item takes `value`, an expression of a vertex, at the vertex `at`. With no vertex there it takes
// zero bits, or if it holds vertices kNoVertex.
struct Lookup {
  NodeId at{};
  NodeId value{};
};

// The targets of each vertex take the reduction of the terms of the items that have it as their `at`.
struct Scatter {
  NodeId at{};
  Reducer reducer;
  std::vector<NodeId> terms;
};

// Of the terms of a vertex's edges for which `counts` holds, the first target takes the most frequent, and the second,
// a UInt<32>, how often it comes. Terms are equal if their bits are, and of equally frequent ones the smallest wins.
// With no term, they take the type's largest value and 0.
struct Tally {
  NodeId term{};
  NodeId counts{};
};

// Which edge a leaf of an intersection reads: the item itself, or one that joins an end of it to the common neighbour.
enum class Side : uint8_t { kItem, kOfVertex, kOfNeighbor };

// The targets of each edge, one for each field, take reductions over the vertices that are neighbours both of its
// vertex, by the errand's edges, and of its neighbour, by `theirs`. Each comes once, with the first of any parallel
// edges. An edge that is not `wanted` has none.
struct Intersection {
  Direction theirs = Direction::kIn;
  NodeId wanted{};
  std::vector<EdgeReduction> reductions;
};

// The target of each edge, a Bool, says whether an earlier edge of its vertex has the same neighbour.
struct Repeats {};

// The target takes one element of a vector. Here and below, the position is a UInt<32> of scalars, and is in range.
struct LoadElement {
  PropertyId vector = 0;
  NodeId element{};
};

// One element of the target, a vector, takes `value`.
struct StoreElement {
  NodeId element{};
  NodeId value{};
};

// A variable takes one entry of a matrix. There are no targets.
struct FetchEntry {
  MatrixId matrix = 0;
  NodeId entry{};
  VariableId variable = 0;
};

// Work that reaches further than a sweep can, between two sweeps. It reads none of its own targets.
struct Errand {
  std::variant<Lookup, Scatter, Tally, Intersection, Repeats, LoadElement, StoreElement, FetchEntry> kind;
  std::optional<Direction> edges;  // Its items are these edges, or else the vertices.
  std::vector<PropertyId> targets;
  SourceLine where;
};

struct Assign {
  VariableId variable = 0;
  NodeId value{};  // Reads scalars: parameters, counts and variables.
  SourceLine where;
};

struct Statement;
using Block = std::vector<Statement>;

// Ends at the first of: `count` trips; a trip after which `until` holds; a trip in which no update changed the bits of
// any property in `stable`, if that is not empty. A loop with no count that has made the run's limit of trips without
// ending stops the whole program as not converged.
struct Loop {
  VariableId counter = 0;       // UInt<32>: trips completed. Set by this loop alone, before `until` is evaluated.
  std::optional<NodeId> count;  // UInt<32>, from scalars, evaluated once on entry. May be 0.
  std::optional<NodeId> until;  // Bool, from scalars.
  std::vector<PropertyId> stable;
  Block body;
  SourceLine where;
  bool is_over_elements = false;  // It steps through a vector, so its trips are not the program's iterations.
};

struct Statement {
  std::variant<Assign, Sweep, Loop, Errand> action;
};

// The seven operations of a pull-model algorithm.
enum class Operation : uint8_t { kGetVertex, kGetOffset, kGetEdge, kGetNeighbor, kProcess, kReduce, kUpdateVertex };

// A hardware choice made in the program's source. It never changes what the program means.
struct Directive {
  // From kInPlace on, a traversal's saving, whose value is a Mode, whichever the operation.
  enum class Aspect : uint8_t { kParallelism, kWidth, kBufferDepth, kInPlace, kSkipBlocks, kPush, kSkipSettled };

  Operation operation = Operation::kGetVertex;
  Aspect aspect = Aspect::kParallelism;
  uint32_t value = 0;
  SourceLine where;
};

struct Program {
  std::string name;
  Expressions expressions;
  std::vector<Parameter> parameters;
  std::vector<Property> properties;
  std::vector<Variable> variables;
  std::optional<Weight> weight;
  Block body;
  std::vector<Directive> directives;
  std::optional<SourceLine> requires_undirected;
  std::vector<Matrix> matrices;
};

}  // namespace edgemill::ir
