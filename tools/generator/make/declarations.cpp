#include "tools/generator/make/program_maker.h"

namespace edgemill::generator {

std::vector<Expr> ProgramMaker::Literals(Type type, uint32_t count) {
  std::vector<Expr> literals;
  while (literals.size() < count) literals.push_back(make_.Literal(type));
  return literals;
}

void ProgramMaker::DeclareParameters(Scope& scope, Block& block) {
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

void ProgramMaker::DeclareProperty(const Scope& scope, Block& block) {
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

void ProgramMaker::DeclareEdgeProperties(Block& block) {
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

std::string ProgramMaker::DeclareMatrix(Type type, uint32_t rows, uint32_t columns) {
  matrices_.push_back({.action = Action::kMatrix,
                       .name = Fresh("m"),
                       .type = type,
                       .values = Literals(type, rows * columns),
                       .elements = columns});
  return matrices_.back().name;
}

void ProgramMaker::DeclareVectors(Scope& scope, Block& block) {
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
void ProgramMaker::AddPointers(Scope scope, Block& block) {
  const Statement property{Action::kProperty, Fresh("x"), ir::kVertex, {Own()}};
  const Statement least{
      .action = Action::kReduction, .name = Fresh("r"), .type = ir::kVertex, .reducer = Reducer::kMin};
  scope.leaves = WithVertex(WithVertex(scope.leaves, Own()), Neighbor());
  const Statement feed{.action = Action::kReduce,
                       .name = least.name,
                       .type = ir::kVertex,
                       .values = {Neighbor()},
                       .reducer = least.reducer};
  const Statement edges{
      .action = Action::kEdges, .body = {dice_.Percent(50) ? UnderIf(feed, scope) : feed}, .direction = AnyDirection()};
  const Statement update{Action::kUpdate, property.name, ir::kVertex, {ValueOf(least)}};
  Append(block, {property, {.action = Action::kSweep, .body = {least, edges, update}}});
  properties_.push_back(property);
}

// Only a vertex's own reduction can be a MostFrequentOf or a vector.
void ProgramMaker::DeclareReduction(Block& block, Block& declared, bool is_of_vertex) {
  for (int attempt = 0; attempt < 20; ++attempt) {
    const Statement reduction{.action = Action::kReduction, .type = AnyType(), .reducer = dice_.Pick(config_.reducers)};
    if (!Suits(reduction.reducer, reduction.type)) continue;
    if (reduction.reducer == Reducer::kMostFrequent && !is_of_vertex) continue;
    block.push_back(reduction);
    if (is_of_vertex && !vectors_.empty() && reduction.reducer <= Reducer::kOr && dice_.Percent(60))
      block.back().elements = dice_.Pick(vectors_).elements;
    block.back().name = Fresh("r");
    return declared.push_back(block.back());
  }
}

}  // namespace edgemill::generator
