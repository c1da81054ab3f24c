#include "tools/generator/make/programs.h"

#include "tools/generator/make/program_maker.h"
#include "tools/generator/make/propagation.h"
#include "tools/generator/make/rounding.h"
#include "tools/generator/make/rounds.h"

namespace edgemill::generator {

Block ProgramMaker::Run() {
  Scope scope{.leaves = {{Form::kVertexCount, kWord}, {Form::kEdgeCount, kWord}}};
  Block program;
  DeclareParameters(scope, program);
  for (uint32_t left = dice_.Between(1, 3); left > 0; --left) DeclareProperty(scope, program);
  if (Allows(Context::kEdges, Production::kUpdateEdge) && dice_.Percent(60)) DeclareEdgeProperties(program);
  if (AllowsAnywhere(Production::kVector, Production::kFold) && dice_.Percent(50)) DeclareVectors(scope, program);
  if (Allows(Context::kSweep, Production::kRecord) && dice_.Percent(25)) DeclareRecord(scope, program);
  if (computes_vertices_ && dice_.Percent(60)) AddPointers(scope, program);
  const size_t declared_leaves = scope.leaves.size();
  Fill(scope, program);
  if (!has_sweep_ && Allows(Context::kProgram, Production::kSweep)) AddSweep(scope, program);

  for (const Statement& property : properties_) {
    if (!IsField(property.name) && (&property == &properties_.back() || dice_.Percent(85)))
      program.push_back({Action::kOutputProperty, property.name});
  }
  for (Statement record : records_) {
    for (Statement& field : record.body) field = {Action::kOutputProperty, field.name};
    program.push_back(std::move(record));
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

std::string ProgramMaker::Fresh(const std::string& stem) { return stem + std::to_string(++names_) + suffix_; }

Type ProgramMaker::AnyType() { return dice_.Pick(palette_); }

bool ProgramMaker::Allows(Context context, Production production) const {
  return config_.grammar.at(context).contains(production);
}

// Any production from `first` to `last`. No dice are thrown for what a grammar lacks, so its seeds keep their
// programs.
bool ProgramMaker::AllowsAnywhere(Production first, Production last) const {
  return std::ranges::any_of(config_.grammar, [&](const auto& rule) {
    return rule.second.lower_bound(first) != rule.second.upper_bound(last);
  });
}

Direction ProgramMaker::AnyDirection() {
  return dice_.Pick<Direction>({Direction::kIn, Direction::kOut, Direction::kAll});
}

void ProgramMaker::Fill(Scope& scope, Block& block) {
  const uint32_t most =
      scope.context == Context::kProgram && scope.depth == 0 ? config_.statements : (config_.statements + 1) / 2;
  for (uint32_t left = dice_.Between(1, most); left > 0; --left)
    Add(dice_.Draw(config_.grammar.at(scope.context)), scope, block);
}

// A production that cannot stand here adds nothing.
void ProgramMaker::Add(Production production, Scope& scope, Block& block) {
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
    case Production::kRecord: return AddRecordUpdate(scope, block);
    case Production::kArrayEntry: return AddAndUse(ArrayEntry(scope), scope, block);
    case Production::kRounding:
      if (!scope.is_conditional)
        Append(block, MakeRoundingSums(test_, WithVertex(WithVertex(scope.leaves, Own()), Neighbor()), Fresh(""), make_,
                                       dice_));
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

void ProgramMaker::AddValue(Action action, Scope& scope, Block& block) {
  const Type type = AnyType();
  block.push_back({action, Fresh(action == Action::kLet ? "t" : "s"), type, {make_.Any(scope.leaves, type)}});
  scope.leaves.push_back(Named(block.back().name, type));
  if (action == Action::kVariable) scope.variables.push_back(block.back());
}

Statement ProgramMaker::UnderIf(Statement statement, const Scope& scope) {
  return {.action = Action::kIf, .values = {make_.Any(scope.leaves, ir::kBool)}, .body = {std::move(statement)}};
}

void ProgramMaker::AddAssign(const Scope& scope, Block& block) {
  const Statement variable = dice_.Pick(scope.variables);
  block.push_back({Action::kAssign, variable.name, variable.type, {make_.Any(scope.leaves, variable.type)}});
}

void ProgramMaker::AddIf(const Scope& scope, Block& block) {
  Statement branch{.action = Action::kIf, .values = {make_.Any(scope.leaves, ir::kBool)}};
  for (Block* arm : {&branch.body, &branch.otherwise}) {
    Scope inner = scope;
    ++inner.depth;
    inner.is_conditional = true;
    if (arm == &branch.body || dice_.Percent(35)) Fill(inner, *arm);
  }
  if (!branch.body.empty()) block.push_back(std::move(branch));
}

void ProgramMaker::AddLoop(Production production, Scope& scope, Block& block) {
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
      if (!loop.watched.empty() && !dice_.Percent(30)) return;
      for (const Statement& property : properties_) {
        if (RecordOf(property.name) == RecordOf(statement.name)) loop.watched.push_back(property.name);
      }
    });
    if (loop.watched.empty()) return;
  }
  block.push_back(std::move(loop));
}

void ProgramMaker::AddTraversal(Production production, Block& block) {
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

Block MakeProgram(const Config& config, const Vocabulary& vocabulary, const Case& test, const std::string& suffix,
                  Dice& dice) {
  return ProgramMaker(config, vocabulary, test, suffix, dice).Run();
}

}  // namespace edgemill::generator
