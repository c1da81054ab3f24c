#include "tools/generator/make/programs.h"

#include <algorithm>
#include <functional>

#include "tools/generator/make/propagation.h"
#include "tools/generator/make/rounds.h"
#include "tools/generator/make/vectors.h"

namespace edgemill::generator {
namespace {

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

bool Suits(Reducer reducer, Type type) {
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

Expr ValueOf(const Statement& named) { return {Form::kNamed, named.type, named.name, {}, 0, named.elements}; }

Leaves FieldsOf(const Statement& reduction) {
  if (reduction.reducer == Reducer::kMostFrequent)
    return {{Form::kFrequency, kWord, reduction.name}, ValueOf(reduction)};
  if (reduction.reducer != Reducer::kArgMin) return {ValueOf(reduction)};
  return {Named(reduction.name + ".at", ir::kVertex), Named(reduction.name + ".key", reduction.type)};
}

template <typename Item>
void Append(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

void Offer(const Leaves& values, Scope& scope) {
  for (const Expr& value : values) (value.elements == 0 ? scope.leaves : scope.vectors).push_back(value);
}

template <typename Item, typename Test>
std::vector<Item> Those(std::vector<Item> items, const Test& test) {
  std::erase_if(items, std::not_fn(test));
  return items;
}

bool IsScalar(const Statement& statement) { return statement.elements == 0; }
bool CanBeWatched(const Statement& change) {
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

  Block Run() {
    Scope scope{.leaves = {{Form::kVertexCount, kWord}, {Form::kEdgeCount, kWord}}};
    Block program;
    DeclareParameters(scope, program);
    for (uint32_t left = dice_.Between(1, 3); left > 0; --left) DeclareProperty(scope, program);
    if (Allows(Context::kEdges, Production::kUpdateEdge) && dice_.Percent(60)) DeclareEdgeProperties(program);
    if (AllowsAnywhere(Production::kVector, Production::kFold) && dice_.Percent(50)) DeclareVectors(scope, program);
    if (computes_vertices_ && dice_.Percent(60)) AddPointers(scope, program);
    const size_t declared_leaves = scope.leaves.size();
    Fill(scope, program);
    if (!has_sweep_ && Allows(Context::kProgram, Production::kSweep)) AddSweep(scope, program);

    for (const Statement& property : properties_) {
      if (&property == &properties_.back() || dice_.Percent(85))
        program.push_back({Action::kOutputProperty, property.name});
    }
    for (const Block& others : {edge_properties_, vectors_}) {
      for (const Statement& property : others) {
        if (property.direction != Direction::kAll && property.action != Action::kInput && dice_.Percent(85))
          program.push_back({Action::kOutputProperty, property.name});
      }
    }
    for (size_t i = declared_leaves; i < scope.leaves.size(); ++i) {
      if (dice_.Percent(85))
        program.push_back({Action::kOutput, Fresh("result"), scope.leaves[i].type, {scope.leaves[i]}});
    }
    program.insert(program.begin(), matrices_.begin(), matrices_.end());
    return program;
  }

 private:
  std::string Fresh(const std::string& stem) { return stem + std::to_string(++names_) + suffix_; }
  Type AnyType() { return dice_.Pick(palette_); }
  bool Allows(Context context, Production production) const { return config_.grammar.at(context).contains(production); }

  // Any production from `first` to `last`. No dice are thrown for what a grammar lacks, so its seeds keep their
  // programs.
  bool AllowsAnywhere(Production first, Production last) const {
    return std::ranges::any_of(config_.grammar, [&](const auto& rule) {
      return rule.second.lower_bound(first) != rule.second.upper_bound(last);
    });
  }

  std::vector<Expr> Literals(Type type, uint32_t count) {
    std::vector<Expr> literals;
    while (literals.size() < count) literals.push_back(make_.Literal(type));
    return literals;
  }

  void DeclareParameters(Scope& scope, Block& block) {
    if (dice_.Percent(30)) {
      block.push_back({Action::kSource, Fresh("source"), ir::kVertex});
      scope.leaves.push_back(Named(block.back().name, ir::kVertex));
    }
    if (const Type type = AnyType(); type != ir::kVertex && dice_.Percent(60)) {
      block.push_back({Action::kParameter, Fresh("k"), type, Literals(type, 1)});
      scope.leaves.push_back(Named(block.back().name, type));
    }
    if (const Type type = AnyType(); type != ir::kVertex && dice_.Percent(12)) {
      const std::string name = Fresh("list");
      block.push_back({Action::kList, name, type, Literals(type, dice_.Between(0, kListCapacity))});
      Append(scope.leaves, {{Form::kListSize, kWord, name},
                            {Form::kListEntry, type, name, {Constant(ir::UIntType(3), 0)}},
                            {Form::kListContains, ir::kBool, name, {Constant(type, 0)}}});
    }
  }

  Leaves WithVertex(Leaves leaves, const Expr& vertex) {
    if (dice_.Percent(25)) leaves.push_back({Form::kInDegree, kWord, "", {vertex}});
    if (dice_.Percent(25)) leaves.push_back({Form::kOutDegree, kWord, "", {vertex}});
    leaves.push_back(vertex);
    for (const Statement& property : properties_) leaves.push_back(Read(property, vertex));
    return leaves;
  }

  void DeclareProperty(const Scope& scope, Block& block) {
    Statement property{Action::kProperty, Fresh("x"), AnyType()};
    if (property.type != ir::kVertex && dice_.Percent(45)) {
      property.action = Action::kInput;
      property.values = Literals(property.type, 11);
    } else {
      property.values = {make_.Using(Own(), WithVertex(scope.leaves, Own()), property.type)};
    }
    block.push_back(property);
    properties_.push_back(property);
  }

  Direction AnyDirection() { return dice_.Pick<Direction>({Direction::kIn, Direction::kOut, Direction::kAll}); }

  void DeclareEdgeProperties(Block& block) {
    const Direction usual = AnyDirection();
    for (uint32_t left = dice_.Between(1, 2); left > 0; --left) {
      const Type type = AnyType();
      block.push_back({.action = Action::kEdgeProperty,
                       .name = Fresh("y"),
                       .type = type,
                       .values = Literals(type, 1),
                       .direction = dice_.Percent(75) ? usual : AnyDirection()});
      edge_properties_.push_back(block.back());
    }
  }

  Block EdgeProperties(Direction direction) const {
    return Those(edge_properties_, [&](const Statement& property) { return property.direction == direction; });
  }

  void OfferEdge(Side edge, Direction direction, Scope& scope) {
    if (dice_.Percent(40)) scope.leaves.push_back({Form::kWeight, test_.weight_type, "", {}, static_cast<Bits>(edge)});
    for (const Statement& property : EdgeProperties(direction)) scope.leaves.push_back(Read(property, edge));
  }

  void OfferVectors(const Expr& vertex, Scope& scope) const {
    for (const Statement& property : vectors_) scope.vectors.push_back(Read(property, vertex));
  }

  std::string DeclareMatrix(Type type, uint32_t rows, uint32_t columns) {
    matrices_.push_back({.action = Action::kMatrix,
                         .name = Fresh("m"),
                         .type = type,
                         .values = Literals(type, rows * columns),
                         .elements = columns});
    return matrices_.back().name;
  }

  void DeclareVectors(Scope& scope, Block& block) {
    const uint32_t usual = dice_.Between(2, 4);
    if (const Type type = AnyType(); IsNumber(type) && dice_.Percent(40))
      scope.vectors.push_back({Form::kMatrixRow, type, DeclareMatrix(type, 1, usual), {}, 0, usual});
    for (uint32_t left = dice_.Between(1, 3); left > 0; --left) {
      Statement property{.action = Action::kProperty,
                         .name = Fresh("z"),
                         .type = AnyType(),
                         .elements = dice_.Percent(70) ? usual : dice_.Between(1, 4)};
      // An input cannot be updated, so the last is never one.
      if (left > 1 && property.type != ir::kVertex && dice_.Percent(50)) {
        property.action = Action::kInput;
        property.values = Literals(property.type, 11);
      } else {
        Scope initial = scope;
        OfferVectors(Own(), initial);
        property.values = {
            make_vector_.Any(property.elements, WithVertex(scope.leaves, Own()), initial.vectors, property.type)};
      }
      block.push_back(property);
      vectors_.push_back(property);
    }
  }

  // An initial value can name few vertices but its own, so this sweep points each at one of its neighbours.
  void AddPointers(Scope scope, Block& block) {
    const Statement property{Action::kProperty, Fresh("x"), ir::kVertex, {Own()}};
    const Statement least{
        .action = Action::kReduction, .name = Fresh("r"), .type = ir::kVertex, .reducer = Reducer::kMin};
    scope.leaves = WithVertex(WithVertex(scope.leaves, Own()), Neighbor());
    const Statement feed{.action = Action::kReduce,
                         .name = least.name,
                         .type = ir::kVertex,
                         .values = {Neighbor()},
                         .reducer = least.reducer};
    const Statement edges{.action = Action::kEdges,
                          .body = {dice_.Percent(50) ? UnderIf(feed, scope) : feed},
                          .direction = AnyDirection()};
    const Statement update{Action::kUpdate, property.name, ir::kVertex, {ValueOf(least)}};
    Append(block, {property, {.action = Action::kSweep, .body = {least, edges, update}}});
    properties_.push_back(property);
  }

  void Fill(Scope& scope, Block& block) {
    const uint32_t most =
        scope.context == Context::kProgram && scope.depth == 0 ? config_.statements : (config_.statements + 1) / 2;
    for (uint32_t left = dice_.Between(1, most); left > 0; --left)
      Add(dice_.Draw(config_.grammar.at(scope.context)), scope, block);
  }

  // A production that cannot stand here adds nothing.
  void Add(Production production, Scope& scope, Block& block) {
    const bool may_nest = scope.depth < config_.nesting_depth;
    switch (production) {
      case Production::kLet: return AddValue(Action::kLet, scope, block);
      case Production::kVariable: return AddValue(Action::kVariable, scope, block);
      case Production::kSweep: return AddSweep(scope, block);
      case Production::kActiveSweep: return AddSweep(scope, block, /*has_condition=*/true);
      case Production::kLookUp: return AddAndUse(LookUp(scope), scope, block);
      case Production::kIsRepeat: return AddAndUse({Form::kIsRepeat, ir::kBool}, scope, block);
      case Production::kReduceInto: return AddReduceInto(scope, nullptr, block);
      case Production::kUpdateEdge: return AddEdgeUpdate(scope, nullptr, block);
      case Production::kCommon: return AddCommonLoop(scope, block);
      case Production::kVector:
      case Production::kProduct:
      case Production::kElement:
      case Production::kDot:
      case Production::kFold:
        if (!vectors_.empty()) AddAndUse(OfVectors(production, scope), scope, block);
        return;
      case Production::kEdges: return;  // AddSweep places them before all else that a sweep does.
      case Production::kUpdate: return AddUpdate(scope, nullptr, block);
      case Production::kWarn:
        return block.push_back({Action::kWarn, Fresh("warning"), ir::kBool, {make_.Any(scope.leaves, ir::kBool)}});
      case Production::kAssign:
        if (!scope.variables.empty()) AddAssign(scope, block);
        return;
      case Production::kReduce:
        if (!scope.reductions.empty()) block.push_back(Feed(dice_.Pick(scope.reductions), scope));
        return;
      case Production::kIf:
        if (may_nest) AddIf(scope, block);
        return;
      case Production::kMonotone:
      case Production::kNearMiss:
      case Production::kRounds:
        if (!scope.is_conditional) AddTraversal(production, block);
        return;
      case Production::kRepeat:
      case Production::kUntil:
      case Production::kStable:
        if (may_nest) AddLoop(production, scope, block);
    }
  }

  void AddValue(Action action, Scope& scope, Block& block) {
    const Type type = AnyType();
    block.push_back({action, Fresh(action == Action::kLet ? "t" : "s"), type, {make_.Any(scope.leaves, type)}});
    scope.leaves.push_back(Named(block.back().name, type));
    if (action == Action::kVariable) scope.variables.push_back(block.back());
  }

  Expr AnyVertex(const Leaves& leaves) {
    return make_.Using(dice_.Pick(Those(leaves, [](const Expr& leaf) { return leaf.type == ir::kVertex; })), leaves,
                       ir::kVertex);
  }

  Expr LookUp(const Scope& scope) {
    Leaves leaves = scope.leaves;
    // A vertex that depends on a common neighbour may depend on nothing else.
    if (scope.context == Context::kCommon) leaves = WithVertex({}, Third());
    if (scope.context == Context::kEdges && dice_.Percent(30)) leaves = WithVertex({}, Neighbor());
    Expr vertex = AnyVertex(leaves);
    if (dice_.Percent(10)) return {Form::kOutDegree, kWord, "", {std::move(vertex)}};
    const Statement property = dice_.Pick(properties_);
    return {Form::kLookUp, property.type, property.name, {std::move(vertex)}};
  }

  Expr OfVectors(Production production, const Scope& scope) {
    Type type = AnyType();
    if (production >= Production::kElement) {
      const Form form = production == Production::kElement ? Form::kElement
                        : production == Production::kDot   ? Form::kDot
                                                           : Form::kFold;
      return make_vector_.ToScalar(form, Fresh("fold"), scope.leaves, scope.vectors, type);
    }
    const uint32_t length = dice_.Pick(vectors_).elements;
    if (production == Production::kVector) return make_vector_.Any(length, scope.leaves, scope.vectors, type);
    if (!IsNumber(type)) type = kWord;
    const Expr row = dice_.Pick(scope.vectors);
    Expr factor = make_vector_.Using(row, scope.leaves, scope.vectors, type);
    return {Form::kProduct, type, DeclareMatrix(type, row.elements, length), {std::move(factor)}, row.elements, length};
  }

  // Names a value, and makes sure that it matters.
  void AddAndUse(const Expr& value, Scope& scope, Block& block) {
    block.push_back(
        {.action = Action::kLet, .name = Fresh("t"), .type = value.type, .values = {value}, .elements = Length(value)});
    const Expr named = ValueOf(block.back());
    Offer({named}, scope);
    Use(named, scope, block);
  }

  // The language refuses a reduction that is never read.
  void AddUnused(const Expr& value, Block& block) { block.push_back({Action::kLet, Fresh("t"), value.type, {value}}); }

  void Use(const Expr& value, Scope& scope, Block& block) {
    const Block reductions = Those(scope.reductions, [&](const Statement& reduction) {
      return value.elements == 0 || reduction.elements == value.elements;
    });
    const Block vectors = Those(vectors_, [&](const Statement& property) {
      return property.action != Action::kInput && property.elements == value.elements;
    });
    const bool in_sweep = scope.context == Context::kSweep;
    if (value.elements != 0 && (in_sweep ? vectors.empty() : reductions.empty())) {
      AddAndUse(make_vector_.ToScalar(Form::kFold, Fresh("fold"), scope.leaves, {value}, AnyType()), scope, block);
    } else if (value.elements == 0 && Allows(scope.context, Production::kReduceInto) && dice_.Percent(15)) {
      AddReduceInto(scope, &value, block);
    } else if (in_sweep) {
      AddUpdate(Action::kUpdate, dice_.Pick(value.elements == 0 ? properties_ : vectors), scope, &value, block);
    } else if (value.elements == 0 && scope.context == Context::kEdges && !EdgeProperties(scope.direction).empty() &&
               (reductions.empty() || dice_.Percent(40))) {
      AddEdgeUpdate(scope, &value, block);
    } else if (!reductions.empty()) {
      block.push_back(Feed(dice_.Pick(reductions), scope, &value));
    } else {
      AddUnused(value, block);
    }
  }

  // A value for what the statement names, which reads `needed` if there is one.
  Expr ValueFor(const Statement& target, Type type, const Scope& scope, const Expr* needed) {
    if (IsScalar(target))
      return needed == nullptr ? make_.Any(scope.leaves, type) : make_.Using(*needed, scope.leaves, type);
    if (needed == nullptr) return make_vector_.Any(target.elements, scope.leaves, scope.vectors, type);
    if (needed->elements == 0)
      return make_.Using(*needed, {make_vector_.Any(target.elements, scope.leaves, scope.vectors, type)}, type);
    return make_vector_.Using(*needed, scope.leaves, scope.vectors, type);
  }

  // Within a sweep a property takes one function, and a float only one ReduceInto, so that their order is no matter.
  void AddReduceInto(const Scope& scope, const Expr* needed, Block& block) {
    const Statement property = dice_.Pick(properties_);
    const std::vector<Reducer> reducers = Those(
        config_.reducers, [&](Reducer reducer) { return reducer < Reducer::kArgMin && Suits(reducer, property.type); });
    if (reducers.empty() || (IsFloat(property.type) && functions_.contains(property.name))) {
      if (needed != nullptr) AddUnused(*needed, block);
      return;
    }
    const Reducer reducer = functions_.try_emplace(property.name, dice_.Pick(reducers)).first->second;
    Statement send = Feed({.name = property.name, .type = property.type, .reducer = reducer}, scope, needed);
    send.action = Action::kReduceInto;
    send.values.insert(send.values.begin(), AnyVertex(scope.leaves));
    block.push_back(std::move(send));
  }

  void AddEdgeUpdate(const Scope& scope, const Expr* needed, Block& block) {
    const Block properties = EdgeProperties(scope.direction);
    if (!properties.empty()) AddUpdate(Action::kUpdateEdge, dice_.Pick(properties), scope, needed, block);
  }

  void AddCommonLoop(Scope& scope, Block& block) {
    Statement loop{.action = Action::kCommon, .direction = dice_.Percent(50) ? Direction::kSame : AnyDirection()};
    Scope inner{.context = Context::kCommon, .leaves = scope.leaves, .reductions = Those(scope.reductions, IsScalar)};
    Block of_edge;
    if (inner.reductions.empty() || dice_.Percent(60)) DeclareReduction(block, of_edge);
    Append(inner.reductions, of_edge);
    if (inner.reductions.empty()) return;
    OfferEdge(Side::kFromVertex, scope.direction, inner);
    OfferEdge(Side::kFromNeighbor, loop.direction == Direction::kSame ? scope.direction : loop.direction, inner);
    inner.leaves = WithVertex(inner.leaves, Third());
    const Expr of_third = inner.leaves[scope.leaves.size() + dice_.Below(inner.leaves.size() - scope.leaves.size())];
    if (dice_.Percent(60)) Fill(inner, loop.body);
    if (!Feeds(loop.body, inner.reductions.back()) || dice_.Percent(50))
      loop.body.push_back(Feed(inner.reductions.back(), inner, &of_third));
    block.push_back(dice_.Percent(20) ? UnderIf(std::move(loop), scope) : loop);
    for (const Statement& reduction : of_edge) {
      if (dice_.Percent(15)) block.push_back(Feed(reduction, scope));
      Offer(FieldsOf(reduction), scope);
      Use(dice_.Pick(FieldsOf(reduction)), scope, block);
    }
  }

  Statement UnderIf(Statement statement, const Scope& scope) {
    return {.action = Action::kIf, .values = {make_.Any(scope.leaves, ir::kBool)}, .body = {std::move(statement)}};
  }

  void AddAssign(const Scope& scope, Block& block) {
    const Statement variable = dice_.Pick(scope.variables);
    block.push_back({Action::kAssign, variable.name, variable.type, {make_.Any(scope.leaves, variable.type)}});
  }

  void AddIf(const Scope& scope, Block& block) {
    Statement branch{.action = Action::kIf, .values = {make_.Any(scope.leaves, ir::kBool)}};
    for (Block* arm : {&branch.body, &branch.otherwise}) {
      Scope inner = scope;
      ++inner.depth;
      inner.is_conditional = true;
      if (arm == &branch.body || dice_.Percent(35)) Fill(inner, *arm);
    }
    if (!branch.body.empty()) block.push_back(std::move(branch));
  }

  void AddLoop(Production production, Scope& scope, Block& block) {
    const Expr count = dice_.Percent(70) ? Constant(kWord, dice_.Pick<Bits>({0, 1, 2, 2, 3, 3, 4}))
                                         : Cast(Cast(make_.Any(scope.leaves, AnyType()), ir::UIntType(2)), kWord);
    Statement loop{Action::kRepeat, Fresh("trip"), kWord, {count}};
    Scope inner = scope;
    inner.context = Context::kLoop;
    ++inner.depth;
    inner.leaves.push_back(Named(loop.name, kWord));
    Fill(inner, loop.body);
    if (Allows(Context::kLoop, Production::kSweep) && dice_.Percent(50)) AddSweep(inner, loop.body);
    if (production == Production::kUntil) {
      loop.action = Action::kUntil;
      loop.values.push_back(make_.Any(inner.leaves, ir::kBool));
      scope.leaves.push_back(Named(loop.name + "_met", ir::kBool));
    } else if (production == Production::kStable) {
      loop.action = Action::kStable;
      ForEachStatement(loop.body, [&](const Statement& statement) {
        if (!CanBeWatched(statement) || std::ranges::count(loop.watched, statement.name) > 0) return;
        if (loop.watched.empty() || dice_.Percent(30)) loop.watched.push_back(statement.name);
      });
      if (loop.watched.empty()) return;
    }
    block.push_back(std::move(loop));
  }

  void AddTraversal(Production production, Block& block) {
    const Block statements = production == Production::kRounds
                                 ? MakeRounds(test_, Fresh("_"), dice_)
                                 : MakePropagation(production == Production::kNearMiss, test_, Fresh("_"), dice_);
    Append(block, statements);
    for (const Statement& statement : statements) {
      if (statement.action != Action::kProperty && statement.action != Action::kDistance) continue;
      properties_.push_back(statement);
    }
    has_sweep_ = true;
  }

  // Only a vertex's own reduction can be a MostFrequentOf or a vector.
  void DeclareReduction(Block& block, Block& declared, bool is_of_vertex = false) {
    for (int attempt = 0; attempt < 20; ++attempt) {
      const Statement reduction{
          .action = Action::kReduction, .type = AnyType(), .reducer = dice_.Pick(config_.reducers)};
      if (!Suits(reduction.reducer, reduction.type)) continue;
      if (reduction.reducer == Reducer::kMostFrequent && !is_of_vertex) continue;
      block.push_back(reduction);
      if (is_of_vertex && !vectors_.empty() && reduction.reducer <= Reducer::kOr && dice_.Percent(60))
        block.back().elements = dice_.Pick(vectors_).elements;
      block.back().name = Fresh("r");
      return declared.push_back(block.back());
    }
  }

  Statement Feed(Statement reduction, const Scope& scope, const Expr* needed = nullptr) {
    reduction.action = Action::kReduce;
    // These terms add up exactly in any order, even in binary32. A sum of Float16 is exact whatever its terms.
    const bool is_float_sum =
        reduction.reducer == Reducer::kSum && IsFloat(reduction.type) && reduction.type != ir::kFloat16;
    const Type type = is_float_sum ? AnyType() : reduction.type;
    const bool pulls =
        scope.context == Context::kEdges && needed == nullptr && IsScalar(reduction) && dice_.Percent(60);
    Expr term = pulls ? make_.Using(Read(dice_.Pick(properties_), Neighbor()), scope.leaves, type)
                      : ValueFor(reduction, type, scope, needed);
    if (is_float_sum) {
      const Type real = reduction.type;
      const Expr quarter = Constant(real, static_cast<Bits>(ir::ExponentBias(real) - 2) << ir::FractionBits(real));
      term = Apply("Multiply", real, {Cast(Cast(std::move(term), ir::IntType(5)), real), quarter});
    }
    reduction.values = {std::move(term)};
    if (reduction.reducer == Reducer::kArgMin)
      reduction.values.push_back(scope.context == Context::kCommon  ? Third()
                                 : scope.context == Context::kEdges ? Neighbor()
                                                                    : Own());
    return reduction;
  }

  void AddUpdate(const Scope& scope, const Expr* needed, Block& block) {
    AddUpdate(Action::kUpdate, dice_.Pick(properties_), scope, needed, block);
  }

  // A second update of a property must be conditional.
  void AddUpdate(Action action, const Statement& property, const Scope& scope, const Expr* needed, Block& block) {
    Statement update{.action = action,
                     .name = property.name,
                     .type = property.type,
                     .values = {ValueFor(property, property.type, scope, needed)},
                     .elements = property.elements};
    if (updated_.insert(property.name).second || scope.is_conditional) return block.push_back(std::move(update));
    if (Allows(scope.context, Production::kIf)) return block.push_back(UnderIf(std::move(update), scope));
    update.action = Action::kLet;
    update.name = Fresh("t");
    block.push_back(std::move(update));
  }

  void AddEdgeLoop(Scope scope, const Block& must_feed, Direction direction, Block& block) {
    Statement loop{.action = Action::kEdges, .direction = direction};
    Statement branch{.action = Action::kIf, .values = {make_.Any(scope.leaves, ir::kBool)}};
    scope.context = Context::kEdges;
    scope.direction = direction;
    OfferEdge(Side::kEdge, direction, scope);
    OfferVectors(Neighbor(), scope);
    scope.leaves = WithVertex(scope.leaves, Neighbor());
    if (dice_.Percent(has_errands_ ? 85 : 50)) Fill(scope, loop.body);
    for (const Statement& reduction : must_feed) {
      if (Feeds(loop.body, reduction)) continue;
      Statement feed = Feed(reduction, scope);
      loop.body.push_back(
          reduction.reducer == Reducer::kMostFrequent && dice_.Percent(40) ? UnderIf(std::move(feed), scope) : feed);
    }
    if (must_feed.empty()) AddEdgeUpdate(scope, nullptr, loop.body);
    branch.body = {loop};
    block.push_back(Allows(Context::kSweep, Production::kIf) && dice_.Percent(12) ? branch : loop);
  }

  static bool Feeds(const Block& block, const Statement& reduction) {
    bool found = false;
    ForEachStatement(block, [&](const Statement& statement) {
      found |= statement.action == Action::kReduce && statement.name == reduction.name;
    });
    return found;
  }

  // Returns the reductions over edges, which the sweep must go on to read.
  Block AddEdgeLoops(Scope& scope, Block& block) {
    Block locals;
    for (uint32_t left = dice_.Percent(25) ? 2 : 1; left > 0; --left)
      DeclareReduction(block, locals, /*is_of_vertex=*/true);
    if (locals.empty()) return locals;
    // A MostFrequentOf has one Reduce alone.
    Append(scope.reductions,
           Those(locals, [](const Statement& local) { return local.reducer != Reducer::kMostFrequent; }));
    auto direction =
        dice_.Pick<Direction>({Direction::kIn, Direction::kIn, Direction::kIn, Direction::kOut, Direction::kAll});
    if (!edge_properties_.empty() && dice_.Percent(70)) direction = dice_.Pick(edge_properties_).direction;
    Block unfed = locals;
    if (locals.front().reducer != Reducer::kMostFrequent) {
      if (dice_.Percent(10)) AddEdgeLoop(scope, {locals.front()}, direction, block);
    } else if (locals.size() > 1 && dice_.Percent(60)) {
      // Unlike other totals, it can be read by the next edge loop.
      AddEdgeLoop(scope, {locals.front()}, direction, block);
      Offer(FieldsOf(locals.front()), scope);
      unfed.erase(unfed.begin());
    }
    AddEdgeLoop(scope, unfed, direction, block);
    for (const Statement& local : unfed) Offer(FieldsOf(local), scope);
    return locals;
  }

  void AddSweep(Scope& scope, Block& block, bool has_condition = false) {
    Block globals;
    for (const Statement& earlier : scope.reductions) {
      if (dice_.Percent(25)) globals.push_back(earlier);
    }
    const size_t fed_again = globals.size();
    const bool may_reduce = Allows(Context::kSweep, Production::kReduce);
    if (may_reduce && dice_.Percent(35)) DeclareReduction(block, globals);

    Scope inner{.context = Context::kSweep,
                .leaves = WithVertex(scope.leaves, Own()),
                .vectors = scope.vectors,
                .reductions = globals};
    OfferVectors(Own(), inner);
    for (const Statement& global : globals) {
      for (const Expr& field : FieldsOf(global))
        std::erase_if(inner.leaves, [&](const Expr& leaf) { return leaf.name == field.name; });
    }
    Statement sweep{.action = Action::kSweep};
    if (has_condition) sweep.values = {make_.Any(inner.leaves, ir::kBool)};
    sweep.body = SweepBody(inner);
    if (dice_.Percent(25)) sweep.hint = dice_.Pick<Hint>({Hint::kFuse, Hint::kFuse, Hint::kNoFuse, Hint::kIndependent});
    if (!has_condition && dice_.Percent(10)) {
      sweep.values = {Constant(kWord, dice_.Below(config_.vertices / 4 + 1)),
                      Cast(Cast(make_.Any(scope.leaves, AnyType()), ir::UIntType(6)), kWord)};
    }
    block.push_back(std::move(sweep));
    for (size_t i = fed_again; i < globals.size(); ++i) {
      scope.reductions.push_back(globals[i]);
      Append(scope.leaves, FieldsOf(globals[i]));
    }
    has_sweep_ = true;
  }

  Block SweepBody(Scope& scope) {
    const Block globals = scope.reductions;
    Block body;
    updated_.clear();
    functions_.clear();
    if (has_errands_ && dice_.Percent(20)) Fill(scope, body);
    const bool walks_edges = dice_.Draw(config_.grammar.at(Context::kSweep)) == Production::kEdges;
    Block locals;
    if (walks_edges && !edge_properties_.empty() && dice_.Percent(25)) {
      AddEdgeLoop(scope, {}, dice_.Pick(edge_properties_).direction, body);
    } else if (walks_edges) {
      locals = AddEdgeLoops(scope, body);
    }
    for (const Statement& local : locals) {
      const Expr field = dice_.Pick(FieldsOf(local));
      has_errands_ ? Use(field, scope, body) : AddUpdate(scope, &field, body);
    }
    if (dice_.Percent(60)) Fill(scope, body);
    for (const Statement& global : globals) {
      if (!Feeds(body, global)) body.push_back(Feed(global, scope));
    }
    bool updates = false;
    ForEachStatement(body, [&](const Statement& statement) { updates |= ChangesProperty(statement); });
    if (updates || !globals.empty()) return body;
    updated_.clear();
    AddUpdate(scope, nullptr, body);
    return body;
  }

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
  Block edge_properties_;
  Block vectors_;
  Block matrices_;
  std::set<std::string> updated_;             // By the sweep being made.
  std::map<std::string, Reducer> functions_;  // Of its ReduceIntos, by property.
  uint32_t names_ = 0;
  bool has_sweep_ = false;
};

}  // namespace

Block MakeProgram(const Config& config, const Vocabulary& vocabulary, const Case& test, const std::string& suffix,
                  Dice& dice) {
  return ProgramMaker(config, vocabulary, test, suffix, dice).Run();
}

}  // namespace edgemill::generator
