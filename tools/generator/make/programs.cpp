#include "tools/generator/make/programs.h"

#include <algorithm>
#include <bit>

#include "tools/generator/make/propagation.h"
#include "tools/generator/make/rounds.h"

namespace edgemill::generator {
namespace {

// What the statements of a block may use. A block changes its own copy.
struct Scope {
  Context context = Context::kProgram;
  uint32_t depth = 0;
  bool is_conditional = false;
  Leaves leaves;
  Block variables;
  Block reductions;  // Outside a sweep, the global ones in sight; inside, those that it feeds.
};

bool Suits(Reducer reducer, Type type) {
  switch (reducer) {
    case Reducer::kSum: return IsNumber(type);
    case Reducer::kMin:
    case Reducer::kMax: return type != ir::kBool;
    case Reducer::kProduct: return IsInteger(type);
    case Reducer::kSaturatingSum: return type.kind == ir::Kind::kUInt;
    case Reducer::kArgMin: return IsNumber(type) && type != ir::kFloat32;
    default: return IsInteger(type) || type == ir::kBool;
  }
}

Leaves FieldsOf(const Statement& reduction) {
  if (reduction.reducer != Reducer::kArgMin) return {Named(reduction.name, reduction.type)};
  return {Named(reduction.name + ".at", ir::kVertex), Named(reduction.name + ".key", reduction.type)};
}

template <typename Item>
void Append(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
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
  }

  Block Run() {
    Scope scope{.leaves = {{Form::kVertexCount, kWord}, {Form::kEdgeCount, kWord}}};
    Block program;
    DeclareParameters(scope, program);
    for (uint32_t left = dice_.Between(1, 3); left > 0; --left) DeclareProperty(scope, program);
    const size_t declared_leaves = scope.leaves.size();
    Fill(scope, program);
    if (!has_sweep_ && Allows(Context::kProgram, Production::kSweep)) AddSweep(scope, program);

    for (const Statement& property : properties_) {
      if (&property == &properties_.back() || dice_.Percent(85))
        program.push_back({Action::kOutputProperty, property.name});
    }
    for (size_t i = declared_leaves; i < scope.leaves.size(); ++i) {
      if (dice_.Percent(85))
        program.push_back({Action::kOutput, Fresh("result"), scope.leaves[i].type, {scope.leaves[i]}});
    }
    return program;
  }

 private:
  std::string Fresh(const std::string& stem) { return stem + std::to_string(++names_) + suffix_; }
  Type AnyType() { return dice_.Pick(palette_); }
  bool Allows(Context context, Production production) const { return config_.grammar.at(context).contains(production); }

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
        if (statement.action != Action::kUpdate || std::ranges::count(loop.watched, statement.name) > 0) return;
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

  void DeclareReduction(Block& block, Block& declared) {
    for (int attempt = 0; attempt < 20; ++attempt) {
      const Statement reduction{
          .action = Action::kReduction, .type = AnyType(), .reducer = dice_.Pick(config_.reducers)};
      if (!Suits(reduction.reducer, reduction.type)) continue;
      block.push_back(reduction);
      block.back().name = Fresh("r");
      return declared.push_back(block.back());
    }
  }

  Statement Feed(Statement reduction, const Scope& scope) {
    reduction.action = Action::kReduce;
    // These terms add up exactly in any order, even in binary32.
    const bool is_float_sum = reduction.reducer == Reducer::kSum && reduction.type == ir::kFloat32;
    const Type type = is_float_sum ? AnyType() : reduction.type;
    const bool pulls = scope.context == Context::kEdges && dice_.Percent(60);
    Expr term = pulls ? make_.Using(Read(dice_.Pick(properties_), Neighbor()), scope.leaves, type)
                      : make_.Any(scope.leaves, type);
    if (is_float_sum) {
      const Expr quarter = Constant(ir::kFloat32, std::bit_cast<uint32_t>(0.25F));
      term = Apply("Multiply", ir::kFloat32, {Cast(Cast(std::move(term), ir::IntType(5)), ir::kFloat32), quarter});
    }
    reduction.values = {std::move(term)};
    if (reduction.reducer == Reducer::kArgMin)
      reduction.values.push_back(scope.context == Context::kEdges ? Neighbor() : Own());
    return reduction;
  }

  // A second update of a property must be conditional.
  void AddUpdate(const Scope& scope, const Expr* needed, Block& block) {
    const Statement property = dice_.Pick(properties_);
    Expr value =
        needed == nullptr ? make_.Any(scope.leaves, property.type) : make_.Using(*needed, scope.leaves, property.type);
    Statement update{Action::kUpdate, property.name, property.type, {std::move(value)}};
    if (updated_.insert(property.name).second || scope.is_conditional) return block.push_back(std::move(update));
    if (!Allows(Context::kSweep, Production::kIf))
      return block.push_back({Action::kLet, Fresh("t"), update.type, update.values});
    block.push_back(
        {.action = Action::kIf, .values = {make_.Any(scope.leaves, ir::kBool)}, .body = {std::move(update)}});
  }

  void AddEdgeLoop(Scope scope, const Block& must_feed, Direction direction, Block& block) {
    Statement loop{.action = Action::kEdges, .direction = direction};
    Statement branch{.action = Action::kIf, .values = {make_.Any(scope.leaves, ir::kBool)}};
    scope.context = Context::kEdges;
    if (dice_.Percent(40)) scope.leaves.push_back({Form::kWeight, test_.weight_type});
    scope.leaves = WithVertex(scope.leaves, Neighbor());
    if (dice_.Percent(50)) Fill(scope, loop.body);
    for (const Statement& reduction : must_feed) {
      if (!Feeds(loop.body, reduction)) loop.body.push_back(Feed(reduction, scope));
    }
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
    for (uint32_t left = dice_.Percent(25) ? 2 : 1; left > 0; --left) DeclareReduction(block, locals);
    if (locals.empty()) return locals;
    Append(scope.reductions, locals);
    const auto direction =
        dice_.Pick<Direction>({Direction::kIn, Direction::kIn, Direction::kIn, Direction::kOut, Direction::kAll});
    if (dice_.Percent(10)) AddEdgeLoop(scope, {locals.front()}, direction, block);
    AddEdgeLoop(scope, locals, direction, block);
    for (const Statement& local : locals) Append(scope.leaves, FieldsOf(local));
    return locals;
  }

  void AddSweep(Scope& scope, Block& block) {
    Block globals;
    for (const Statement& earlier : scope.reductions) {
      if (dice_.Percent(25)) globals.push_back(earlier);
    }
    const size_t fed_again = globals.size();
    const bool may_reduce = Allows(Context::kSweep, Production::kReduce);
    if (may_reduce && dice_.Percent(35)) DeclareReduction(block, globals);

    Scope inner{.context = Context::kSweep, .leaves = WithVertex(scope.leaves, Own()), .reductions = globals};
    for (const Statement& global : globals) {
      for (const Expr& field : FieldsOf(global))
        std::erase_if(inner.leaves, [&](const Expr& leaf) { return leaf.name == field.name; });
    }
    Statement sweep{.action = Action::kSweep, .body = SweepBody(inner)};
    if (dice_.Percent(25)) sweep.hint = dice_.Pick<Hint>({Hint::kFuse, Hint::kFuse, Hint::kNoFuse, Hint::kIndependent});
    if (dice_.Percent(10)) {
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
    const Weighted<Production>& rules = config_.grammar.at(Context::kSweep);
    const Block locals = dice_.Draw(rules) == Production::kEdges ? AddEdgeLoops(scope, body) : Block{};
    for (const Statement& local : locals) {
      const Expr field = dice_.Pick(FieldsOf(local));
      AddUpdate(scope, &field, body);
    }
    if (dice_.Percent(60)) Fill(scope, body);
    for (const Statement& global : globals) {
      if (!Feeds(body, global)) body.push_back(Feed(global, scope));
    }
    bool updates = false;
    ForEachStatement(body, [&](const Statement& statement) { updates |= statement.action == Action::kUpdate; });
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
  std::vector<Type> palette_;
  Block properties_;
  std::set<std::string> updated_;  // By the sweep being made.
  uint32_t names_ = 0;
  bool has_sweep_ = false;
};

}  // namespace

Block MakeProgram(const Config& config, const Vocabulary& vocabulary, const Case& test, const std::string& suffix,
                  Dice& dice) {
  return ProgramMaker(config, vocabulary, test, suffix, dice).Run();
}

}  // namespace edgemill::generator
