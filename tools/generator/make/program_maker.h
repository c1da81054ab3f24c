// The state of one program in the making, which programs.cpp, declarations.cpp, sweeps.cpp and records.cpp share.
#pragma once

#include <algorithm>
#include <functional>

#include "tools/generator/make/vectors.h"

namespace edgemill::generator {

// What the statements of a block may use. A block changes its own copy.
struct Scope {
  Context context = Context::kProgram;
  uint32_t depth = 0;
  bool is_conditional = false;
  Leaves leaves;
  Leaves vectors;
  Block variables;
  Block reductions;                      // Outside a sweep, the global ones in sight; inside, those that it feeds.
  Direction direction = Direction::kIn;  // Of the edge loop.
};

inline bool Suits(Reducer reducer, Type type) {
  switch (reducer) {
    case Reducer::kSum: return IsNumber(type);
    case Reducer::kMin:
    case Reducer::kMax: return type != ir::kBool;
    case Reducer::kProduct: return IsInteger(type);
    case Reducer::kSaturatingSum: return type.kind == ir::Kind::kUInt;
    case Reducer::kArgMin: return IsNumber(type) && !IsFloat(type);
    case Reducer::kMostFrequent: return true;
    default: return IsInteger(type) || type == ir::kBool;
  }
}

inline Expr ValueOf(const Statement& named) { return {Form::kNamed, named.type, named.name, {}, 0, named.elements}; }

inline Leaves FieldsOf(const Statement& reduction) {
  if (reduction.reducer == Reducer::kMostFrequent)
    return {{Form::kFrequency, kWord, reduction.name}, ValueOf(reduction)};
  if (reduction.reducer != Reducer::kArgMin) return {ValueOf(reduction)};
  return {Named(reduction.name + ".at", ir::kVertex), Named(reduction.name + ".key", reduction.type)};
}

template <typename Item>
void Append(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

inline void Offer(const Leaves& values, Scope& scope) {
  for (const Expr& value : values) (value.elements == 0 ? scope.leaves : scope.vectors).push_back(value);
}

template <typename Item, typename Test>
std::vector<Item> Those(std::vector<Item> items, const Test& test) {
  std::erase_if(items, std::not_fn(test));
  return items;
}

inline bool IsScalar(const Statement& statement) { return statement.elements == 0; }
inline bool CanBeWatched(const Statement& change) {
  return (change.action == Action::kUpdate || change.action == Action::kReduceInto) && IsScalar(change);
}

class ProgramMaker {
 public:
  ProgramMaker(const Config& config, const Vocabulary& vocabulary, const Case& test, std::string suffix, Dice& dice)
      : config_(config),
        test_(test),
        suffix_(std::move(suffix)),
        dice_(dice),
        make_(vocabulary, config.expression_depth, dice) {
    // With few types in a program, most operands need no cast.
    for (int i = 0; i < 3; ++i) palette_.push_back(dice.Pick(config.types));
    if (computes_vertices_ && dice.Percent(50)) palette_.push_back(ir::kVertex);
  }

  Block Run();

 private:
  // The program, and its control flow.
  std::string Fresh(const std::string& stem);
  Type AnyType();
  bool Allows(Context context, Production production) const;
  bool AllowsAnywhere(Production first, Production last) const;
  Direction AnyDirection();
  void Fill(Scope& scope, Block& block);
  void Add(Production production, Scope& scope, Block& block);
  void AddValue(Action action, Scope& scope, Block& block);
  Statement UnderIf(Statement statement, const Scope& scope);
  void AddAssign(const Scope& scope, Block& block);
  void AddIf(const Scope& scope, Block& block);
  void AddLoop(Production production, Scope& scope, Block& block);
  void AddTraversal(Production production, Block& block);

  // Declarations.
  std::vector<Expr> Literals(Type type, uint32_t count);
  void DeclareParameters(Scope& scope, Block& block);
  void DeclareProperty(const Scope& scope, Block& block);
  void DeclareEdgeProperties(Block& block);
  std::string DeclareMatrix(Type type, uint32_t rows, uint32_t columns);
  void DeclareVectors(Scope& scope, Block& block);
  void AddPointers(Scope scope, Block& block);
  void DeclareReduction(Block& block, Block& declared, bool is_of_vertex = false);

  // Sweeps, and what they hold.
  Leaves WithVertex(Leaves leaves, const Expr& vertex);
  Block EdgeProperties(Direction direction) const;
  void OfferEdge(Side edge, Direction direction, Scope& scope);
  void OfferVectors(const Expr& vertex, Scope& scope) const;
  Expr AnyVertex(const Leaves& leaves);
  Expr LookUp(const Scope& scope);
  Expr OfVectors(Production production, const Scope& scope);
  void AddAndUse(const Expr& value, Scope& scope, Block& block);
  void AddUnused(const Expr& value, Block& block);
  void Use(const Expr& value, Scope& scope, Block& block);
  Expr ValueFor(const Statement& target, Type type, const Scope& scope, const Expr* needed);
  void AddReduceInto(const Scope& scope, const Expr* needed, Block& block);
  void AddEdgeUpdate(const Scope& scope, const Expr* needed, Block& block);
  void AddCommonLoop(Scope& scope, Block& block);
  Statement Feed(Statement reduction, const Scope& scope, const Expr* needed = nullptr);
  void AddUpdate(const Scope& scope, const Expr* needed, Block& block);
  void AddUpdate(Action action, const Statement& property, const Scope& scope, const Expr* needed, Block& block);
  void AddEdgeLoop(Scope scope, const Block& must_feed, Direction direction, Block& block);
  static bool Feeds(const Block& block, const Statement& reduction);
  Block AddEdgeLoops(Scope& scope, Block& block);
  void AddSweep(Scope& scope, Block& block, bool has_condition = false);
  Block SweepBody(Scope& scope);

  // Records and arrays.
  void DeclareRecord(const Scope& scope, Block& block);
  Statement RecordUpdate(const Statement& record, const Scope& scope, const Leaves& needed);
  void AddRecordUpdate(const Scope& scope, Block& block);
  void AddRecordReduction(Scope& scope, Block& block);
  Expr ArrayEntry(const Scope& scope);

  const Config& config_;
  const Case& test_;
  std::string suffix_;
  Dice& dice_;
  ExpressionMaker make_;
  VectorMaker make_vector_{make_, dice_};
  const bool computes_vertices_ = AllowsAnywhere(Production::kLookUp, Production::kReduceInto);
  const bool has_errands_ = AllowsAnywhere(Production::kLookUp, Production::kFold);
  std::vector<Type> palette_;
  Block properties_;  // The scalars of vertices.
  Block records_;     // Their fields are among those.
  Block edge_properties_;
  Block vectors_;
  Block matrices_;
  std::set<std::string> updated_;             // By the sweep being made.
  std::map<std::string, Reducer> functions_;  // Of its ReduceIntos, by property.
  uint32_t names_ = 0;
  bool has_sweep_ = false;
};

}  // namespace edgemill::generator
