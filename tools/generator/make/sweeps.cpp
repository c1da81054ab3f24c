#include "tools/generator/make/program_maker.h"

namespace edgemill::generator {

Leaves ProgramMaker::WithVertex(Leaves leaves, const Expr& vertex) {
  if (dice_.Percent(25)) leaves.push_back({Form::kInDegree, kWord, "", {vertex}});
  if (dice_.Percent(25)) leaves.push_back({Form::kOutDegree, kWord, "", {vertex}});
  leaves.push_back(vertex);
  for (const Statement& property : properties_) leaves.push_back(Read(property, vertex));
  return leaves;
}

Block ProgramMaker::EdgeProperties(Direction direction) const {
  return Those(edge_properties_, [&](const Statement& property) { return property.direction == direction; });
}

void ProgramMaker::OfferEdge(Side edge, Direction direction, Scope& scope) {
  if (dice_.Percent(40)) scope.leaves.push_back({Form::kWeight, test_.weight_type, "", {}, static_cast<Bits>(edge)});
  for (const Statement& property : EdgeProperties(direction)) scope.leaves.push_back(Read(property, edge));
}

void ProgramMaker::OfferVectors(const Expr& vertex, Scope& scope) const {
  for (const Statement& property : vectors_) scope.vectors.push_back(Read(property, vertex));
}

Expr ProgramMaker::AnyVertex(const Leaves& leaves) {
  return make_.Using(dice_.Pick(Those(leaves, [](const Expr& leaf) { return leaf.type == ir::kVertex; })), leaves,
                     ir::kVertex);
}

Expr ProgramMaker::LookUp(const Scope& scope) {
  Leaves leaves = scope.leaves;
  // A vertex that depends on a common neighbour may depend on nothing else.
  if (scope.context == Context::kCommon) leaves = WithVertex({}, Third());
  if (scope.context == Context::kEdges && dice_.Percent(30)) leaves = WithVertex({}, Neighbor());
  Expr vertex = AnyVertex(leaves);
  if (dice_.Percent(10)) return {Form::kOutDegree, kWord, "", {std::move(vertex)}};
  const Statement property = dice_.Pick(properties_);
  return {Form::kLookUp, property.type, property.name, {std::move(vertex)}};
}

Expr ProgramMaker::OfVectors(Production production, const Scope& scope) {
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
void ProgramMaker::AddAndUse(const Expr& value, Scope& scope, Block& block) {
  block.push_back(
      {.action = Action::kLet, .name = Fresh("t"), .type = value.type, .values = {value}, .elements = Length(value)});
  const Expr named = ValueOf(block.back());
  Offer({named}, scope);
  Use(named, scope, block);
}

// The language refuses a reduction that is never read.
void ProgramMaker::AddUnused(const Expr& value, Block& block) {
  block.push_back({Action::kLet, Fresh("t"), value.type, {value}});
}

void ProgramMaker::Use(const Expr& value, Scope& scope, Block& block) {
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
Expr ProgramMaker::ValueFor(const Statement& target, Type type, const Scope& scope, const Expr* needed) {
  if (IsScalar(target))
    return needed == nullptr ? make_.Any(scope.leaves, type) : make_.Using(*needed, scope.leaves, type);
  if (needed == nullptr) return make_vector_.Any(target.elements, scope.leaves, scope.vectors, type);
  if (needed->elements == 0)
    return make_.Using(*needed, {make_vector_.Any(target.elements, scope.leaves, scope.vectors, type)}, type);
  return make_vector_.Using(*needed, scope.leaves, scope.vectors, type);
}

// Within a sweep a property takes one function, and a float only one ReduceInto, so that their order is no matter.
void ProgramMaker::AddReduceInto(const Scope& scope, const Expr* needed, Block& block) {
  const Statement property = dice_.Pick(properties_);
  const std::vector<Reducer> reducers = Those(
      config_.reducers, [&](Reducer reducer) { return reducer < Reducer::kArgMin && Suits(reducer, property.type); });
  if (reducers.empty() || IsField(property.name) || (IsFloat(property.type) && functions_.contains(property.name))) {
    if (needed != nullptr) AddUnused(*needed, block);
    return;
  }
  const Reducer reducer = functions_.try_emplace(property.name, dice_.Pick(reducers)).first->second;
  Statement send = Feed({.name = property.name, .type = property.type, .reducer = reducer}, scope, needed);
  send.action = Action::kReduceInto;
  send.values.insert(send.values.begin(), AnyVertex(scope.leaves));
  block.push_back(std::move(send));
}

void ProgramMaker::AddEdgeUpdate(const Scope& scope, const Expr* needed, Block& block) {
  const Block properties = EdgeProperties(scope.direction);
  if (!properties.empty()) AddUpdate(Action::kUpdateEdge, dice_.Pick(properties), scope, needed, block);
}

void ProgramMaker::AddCommonLoop(Scope& scope, Block& block) {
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

Statement ProgramMaker::Feed(Statement reduction, const Scope& scope, const Expr* needed) {
  reduction.action = Action::kReduce;
  // These terms add up exactly in any order, even in binary32. A sum of Float16 is exact whatever its terms.
  const bool is_float_sum =
      reduction.reducer == Reducer::kSum && IsFloat(reduction.type) && reduction.type != ir::kFloat16;
  const Type type = is_float_sum ? AnyType() : reduction.type;
  const bool pulls = scope.context == Context::kEdges && needed == nullptr && IsScalar(reduction) && dice_.Percent(60);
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

void ProgramMaker::AddUpdate(const Scope& scope, const Expr* needed, Block& block) {
  AddUpdate(Action::kUpdate, dice_.Pick(properties_), scope, needed, block);
}

// A second update of a property must be conditional.
void ProgramMaker::AddUpdate(Action action, const Statement& property, const Scope& scope, const Expr* needed,
                             Block& block) {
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

void ProgramMaker::AddEdgeLoop(Scope scope, const Block& must_feed, Direction direction, Block& block) {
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

bool ProgramMaker::Feeds(const Block& block, const Statement& reduction) {
  bool found = false;
  ForEachStatement(block, [&](const Statement& statement) {
    found |= statement.action == Action::kReduce && statement.name == reduction.name;
  });
  return found;
}

// Returns the reductions over edges, which the sweep must go on to read.
Block ProgramMaker::AddEdgeLoops(Scope& scope, Block& block) {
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

void ProgramMaker::AddSweep(Scope& scope, Block& block, bool has_condition) {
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

Block ProgramMaker::SweepBody(Scope& scope) {
  const Block globals = scope.reductions;
  Block body;
  updated_.clear();
  functions_.clear();
  if (has_errands_ && dice_.Percent(20)) Fill(scope, body);
  const bool walks_edges = dice_.Draw(config_.grammar.at(Context::kSweep)) == Production::kEdges;
  Block locals;
  if (walks_edges && !edge_properties_.empty() && dice_.Percent(25)) {
    AddEdgeLoop(scope, {}, dice_.Pick(edge_properties_).direction, body);
  } else if (walks_edges && !records_.empty() && dice_.Percent(40)) {
    AddRecordReduction(scope, body);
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

}  // namespace edgemill::generator
