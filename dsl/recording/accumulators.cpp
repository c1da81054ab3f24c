#include "dsl/recording/accumulators.h"

#include <fmt/core.h>

#include <utility>

#include "dsl/recording/computed_vertex.h"
#include "dsl/recording/laws.h"
#include "dsl/recording/stages.h"
#include "dsl/recording/type_rules.h"

namespace edgemill::dsl {
namespace {

using ir::NodeId;
using ir::Op;
using Owner = Accumulator::Owner;

ir::Type FieldType(const Recorder& recorder, const Accumulator& accumulator, size_t field) {
  return recorder[accumulator.reducer.combine[field]].type;
}

NodeId Identity(Recorder& recorder, const Accumulator& accumulator, size_t field) {
  return recorder.Constant(FieldType(recorder, accumulator, field), accumulator.reducer.identity[field]);
}

// The reducer applied to two sets of fields.
Nodes Combined(Recorder& recorder, const ir::Reducer& reducer, const Nodes& left, const Nodes& right) {
  std::map<NodeId, NodeId> copies;
  for (const NodeId id : recorder.draft.program.expressions.Cone(reducer.combine)) {
    ir::Node node = recorder[id];
    for (int i = 0; i < ir::Arity(node.op); ++i) node.operands[i] = copies.at(node.operands[i]);
    if (node.op == Op::kLeft || node.op == Op::kRight) {
      copies[id] = (node.op == Op::kLeft ? left : right)[node.index];
    } else {
      copies[id] =
          node.op == Op::kConstant ? id : recorder.Apply(node.op, node.type, node.operands, node.index, node.checked);
    }
  }
  Nodes result;
  for (const NodeId root : reducer.combine) result.push_back(copies.at(root));
  return result;
}

void TakeIn(Recorder& recorder, const ir::Reducer& reducer, std::optional<Nodes>& so_far, const Nodes& terms) {
  so_far = so_far ? Combined(recorder, reducer, *so_far, terms) : terms;
}

// The loop whose lanes feed an accumulator side by side, so that it has no value until the loop ends.
std::optional<ScopeId> ParallelLoop(const Recorder& recorder, const Accumulator& accumulator) {
  if (accumulator.owner == Owner::kEdge) return recorder.Enclosing(Scope::Kind::kCommonLoop);
  return recorder.Enclosing(accumulator.owner == Owner::kGraph ? Scope::Kind::kVertexLoop : Scope::Kind::kEdgeLoop);
}

[[noreturn]] void FailUnfinished(const Recorder& recorder, const Accumulator& accumulator, ScopeId loop) {
  recorder.Fail(
      fmt::format("the reduction declared at {} is both read and fed in {}, and has no value until that loop "
                  "ends; read it after the loop, or copy it before",
                  ToString(accumulator.where), DescribeScope(recorder.draft.scopes[loop])));
}

NodeId CastTo(Recorder& recorder, NodeId value, ir::Type type) {
  return recorder[value].type == type ? value : recorder.Apply(Op::kCast, type, {value}, 0, /*checked=*/true);
}

// A term as the accumulator takes it, and a total as the program sees it.
NodeId AsTerm(Recorder& recorder, const Accumulator& accumulator, size_t field, NodeId value) {
  return CastTo(recorder, value, FieldType(recorder, accumulator, field));
}
NodeId AsResult(Recorder& recorder, const Accumulator& accumulator, NodeId total) {
  return accumulator.is_of_halves ? CastTo(recorder, total, ir::kFloat16) : total;
}

Accumulator& Declare(Recorder& recorder, const Fields& fields, ir::Reducer reducer) {
  Accumulator accumulator{.reducer = std::move(reducer), .where = recorder.Line(), .scope = recorder.CurrentScope()};
  if (recorder.Level() == Scope::Kind::kVertexLoop) accumulator.owner = Owner::kVertex;
  if (recorder.IsInEdgeLoop()) accumulator.owner = Owner::kEdge;
  if (accumulator.owner != Owner::kVertex) RequireNoVector(recorder, fields, "a reduction of the graph or of an edge");
  accumulator.identity_steps.first = recorder.draft.steps.size();
  for (uint32_t i = 0; i < fields.size(); ++i) {
    Value& value = *fields[i].value;
    value.Bind(recorder.HandleFor(value.GetHandle().type, Handle::Form::kAccumulator, recorder.accumulators.size(), i));
    if (accumulator.owner != Owner::kGraph) continue;
    accumulator.variables.push_back(recorder.AddVariable("reduction", FieldType(recorder, accumulator, i)));
    recorder.Initialize(accumulator.variables.back(), Identity(recorder, accumulator, i));
  }
  accumulator.identity_steps.second = recorder.draft.steps.size();
  return recorder.accumulators.emplace_back(std::move(accumulator));
}

void RequirePlaceForReduction(const Recorder& recorder) {
  if (recorder.Level() == Scope::Kind::kCommonLoop)
    recorder.Fail(
        "a reduction declared here would start again at every common neighbour; declare it before the loop, "
        "and call any ReduceInto after it");
  if (recorder.Level() != Scope::Kind::kVertexLoop && !recorder.IsInEdgeLoop())
    recorder.RequireControlLevel("a reduction");
}

ir::Bits BuiltInIdentity(Op op, ir::Type type) {
  if (op == Op::kMin) return ir::Largest(type);
  if (op == Op::kMax) return ir::Smallest(type);
  return op == Op::kAnd ? ir::Mask(type.bits) : 0;
}

void GuardTerms(Recorder& recorder, const Accumulator& accumulator, Nodes& terms) {
  for (size_t i = 0; i < terms.size(); ++i)
    terms[i] = recorder.Guarded(AsTerm(recorder, accumulator, i, terms[i]), Identity(recorder, accumulator, i));
  if (recorder.IsInEdgeLoop()) RequireNoEarlierTotal(recorder, terms);
}

void FeedTally(Recorder& recorder, Accumulator& tally, Nodes term) {
  if (recorder.Level() != Scope::Kind::kEdgeLoop || tally.was_fed) {
    recorder.Fail(
        "MostFrequentOf takes one term from each edge, so its one Reduce stands in an edge loop; choose that term "
        "with Select, and leave edges out with If");
  }
  GuardTerms(recorder, tally, term);
  const NodeId counts = recorder.Guarded(recorder.Constant(ir::kBool, 1), recorder.Constant(ir::kBool, 0));
  ir::Errand errand{ir::Tally{term[0], counts}, recorder.sweep.direction, {}, tally.where};
  tally.edge_terms.emplace();
  for (const NodeId field : tally.reducer.combine) {
    errand.targets.push_back(Borrow(recorder, {.type = recorder[field].type}));
    tally.edge_terms->push_back(ReadHere(recorder, errand.targets.back()));
  }
  recorder.AddStep(std::move(errand));
}

void Feed(Recorder& recorder, Accumulator& accumulator, Nodes terms) {
  const std::optional<ScopeId> loop = ParallelLoop(recorder, accumulator);
  if (loop && accumulator.last_read >= loop) FailUnfinished(recorder, accumulator, *loop);
  if (accumulator.is_tally) {
    FeedTally(recorder, accumulator, terms);
  } else {
    GuardTerms(recorder, accumulator, terms);
    TakeIn(recorder, accumulator.reducer,
           recorder.Level() == Scope::Kind::kCommonLoop ? accumulator.common_terms
           : recorder.IsInEdgeLoop()                    ? accumulator.edge_terms
                                                        : accumulator.vertex_terms,
           terms);
  }
  if (accumulator.owner != Owner::kGraph) accumulator.was_fed = true;
  if (accumulator.owner != Owner::kEdge && recorder.IsInEdgeLoop()) ++recorder.sweep.edge_effects;
  accumulator.has_common_terms |= recorder.Level() == Scope::Kind::kCommonLoop;
}

// The terms for each accumulator behind a reduction's fields.
std::map<uint64_t, Nodes> TermsByAccumulator(Recorder& recorder, const Values& terms, const Fields& targets) {
  std::map<uint64_t, Nodes> by_accumulator;
  for (size_t i = 0; i < terms.size(); ++i) {
    const Handle& target = targets[i].value->GetHandle();
    if (target.form != Handle::Form::kAccumulator) {
      recorder.Fail("this is a copy of a reduction, which takes no terms; pass or capture the reduction by reference");
    }
    recorder.RequireInScope(target);
    by_accumulator[target.index].push_back(recorder.NodeFor(terms[i]));
  }
  return by_accumulator;
}

// A sweep may simply overwrite a global reduction that nothing has touched since it was declared in the same trip.
bool IsFresh(const Recorder& recorder, const Accumulator& accumulator) {
  return !accumulator.was_fed && !accumulator.last_read && recorder.Now().loop <= accumulator.scope;
}

void AccumulateAfterSweep(Recorder& recorder, const Accumulator& accumulator,
                          const std::vector<ir::VariableId>& parts) {
  Nodes before;
  Nodes added;
  for (size_t i = 0; i < parts.size(); ++i) {
    before.push_back(recorder.ReadVariable(accumulator.variables[i]));
    added.push_back(recorder.ReadVariable(parts[i]));
  }
  const Nodes after = Combined(recorder, accumulator.reducer, before, added);
  for (size_t i = 0; i < parts.size(); ++i) {
    recorder.AddStep(ir::Assign{accumulator.variables[i], after[i], accumulator.where});
  }
}

}  // namespace

void DeclareReduction(const Fields& fields, Op op, Place place, Overflow overflow) {
  Recorder& recorder = Recorder::At(place);
  RequirePlaceForReduction(recorder);
  for (const Field& field : fields) {
    ir::Type type = field.value->GetHandle().type;
    RequireDefined(recorder, op, type);
    if (overflow == Overflow::kWraps) RequireWrappable(recorder, type);
    const bool is_of_halves = op == Op::kAdd && type == ir::kFloat16;
    if (is_of_halves) type = ir::kFloat64;
    const NodeId combine = recorder.Apply(op, type, {recorder.Leaf(Op::kLeft, type), recorder.Leaf(Op::kRight, type)},
                                          0, overflow == Overflow::kFails);
    Declare(recorder, {field}, {{combine}, {BuiltInIdentity(op, type)}}).is_of_halves = is_of_halves;
  }
}

void DeclareReduction(const Fields& fields, const Values& identity, const Combine& combine, Place place) {
  Recorder& recorder = Recorder::At(place);
  RequirePlaceForReduction(recorder);
  ir::Reducer reducer;
  Nodes left;
  Nodes right;
  for (const Value& value : identity) {
    const Handle& handle = value.GetHandle();
    if (handle.form != Handle::Form::kConstant)
      recorder.Fail("a reduction's identity must be a constant; write a literal");
    left.push_back(recorder.Leaf(Op::kLeft, handle.type, left.size()));
    right.push_back(recorder.Leaf(Op::kRight, handle.type, right.size()));
    reducer.identity.push_back(handle.index);
  }
  recorder.Within(Scope::Kind::kReducer, [&] {
    reducer.combine = recorder.NodesFor(combine(recorder.ValuesFor(left), recorder.ValuesFor(right)));
  });
  const auto is_foreign = [](const ir::Node& leaf) {
    return leaf.op != Op::kConstant && leaf.op != Op::kLeft && leaf.op != Op::kRight;
  };
  if (recorder.FindLeaf(reducer.combine, is_foreign)) {
    recorder.Fail(
        "a reduction's function may use only its two arguments and constants; put anything else in the term "
        "that you give to Reduce");
  }
  if (const auto breach = FindBrokenLaw(recorder.draft.program.expressions, reducer)) recorder.Fail(*breach);
  Declare(recorder, fields, std::move(reducer));
}

void RecordReduce(const Values& terms, const Fields& targets, const Directives& directives, Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireVertexLoop("Reduce");
  recorder.AddDirectives(ir::Operation::kReduce, directives);
  for (const auto& [index, nodes] : TermsByAccumulator(recorder, terms, targets))
    Feed(recorder, recorder.accumulators[index], nodes);
}

void RecordReduceInto(const Entries& property, const Operand& vertex, const Values& terms, const Fields& function) {
  const Value target = vertex.As(ir::kVertex);
  Recorder& recorder = Recorder::At(vertex.Where());
  recorder.RequireOwn(property.recording);
  recorder.RequireVertexLoop("ReduceInto");
  RequireNoVector(recorder, function, "the property of a ReduceInto");
  if (recorder.Level() == Scope::Kind::kCommonLoop)
    recorder.Fail(
        "ReduceInto cannot be in a loop over common neighbours; Reduce their values, and call it after the loop");
  ir::PropertyId field = property.first;
  for (auto& [index, nodes] : TermsByAccumulator(recorder, terms, function)) {
    Accumulator& accumulator = recorder.accumulators[index];
    if (accumulator.is_tally || accumulator.was_fed || accumulator.owner == Owner::kGraph)
      recorder.Fail("ReduceInto's last argument only names a function; write a new one there, such as MinOf<T>()");
    accumulator.only_names_function = true;
    GuardTerms(recorder, accumulator, nodes);
    Arrival arrival{index, {}, ScatterTerms(recorder, recorder.NodeFor(target), accumulator.reducer, nodes)};
    for (; arrival.properties.size() < nodes.size(); ++field) {
      arrival.properties.push_back(field);
      recorder.last_update[field] = recorder.draft.steps.size();
    }
    recorder.sweep.arrivals.push_back(std::move(arrival));
  }
  ++recorder.sweep.edge_effects;
}

void DeclareTally(Value& reduction, Place place) {
  Recorder& recorder = Recorder::At(place);
  if (recorder.Level() != Scope::Kind::kVertexLoop)
    recorder.Fail(
        "MostFrequentOf counts the terms of one vertex's edges; declare it in a vertex loop, before its edge loop");
  const ir::Type type = reduction.GetHandle().type;
  const ir::Reducer fields{{recorder.Leaf(Op::kLeft, type), recorder.Leaf(Op::kLeft, UInt<32>::kType, 1)},
                           {Largest(type), 0}};
  Declare(recorder, {{"", &reduction}}, fields).is_tally = true;
}

Handle ReadFrequency(const Value& reduction, Place place) {
  Recorder& recorder = Recorder::At(place);
  const Handle& handle = reduction.GetHandle();
  if (handle.form == Handle::Form::kAccumulator) recorder.RequireInScope(handle);
  if (handle.form != Handle::Form::kAccumulator || !recorder.accumulators[handle.index].is_tally)
    recorder.Fail("only a MostFrequentOf has a Frequency; pass that reduction itself, and no copy");
  return recorder.HandleFor(ReadAccumulator(recorder, recorder.accumulators[handle.index], 1));
}

NodeId ReadAccumulator(Recorder& recorder, Accumulator& accumulator, uint32_t field) {
  const Owner owner = accumulator.owner;
  if (accumulator.common_terms || (owner != Owner::kEdge && accumulator.edge_terms) ||
      (owner == Owner::kGraph && accumulator.vertex_terms)) {
    FailUnfinished(recorder, accumulator, *ParallelLoop(recorder, accumulator));
  }
  accumulator.last_read = static_cast<ScopeId>(recorder.draft.scopes.size() - 1);
  if (owner == Owner::kGraph)
    return AsResult(recorder, accumulator, recorder.ReadVariable(accumulator.variables[field]));
  const std::optional<Nodes>& terms = owner == Owner::kEdge ? accumulator.edge_terms : accumulator.vertex_terms;
  return AsResult(recorder, accumulator, terms ? (*terms)[field] : Identity(recorder, accumulator, field));
}

void CollectCommonTerms(Recorder& recorder, NodeId wanted) {
  ir::Intersection intersection{recorder.sweep.theirs, wanted};
  std::vector<ir::PropertyId> targets;
  for (Accumulator& accumulator : recorder.accumulators) {
    if (!accumulator.common_terms) continue;
    Nodes results;
    for (const NodeId term : *accumulator.common_terms) {
      targets.push_back(Borrow(recorder, {.type = recorder[term].type, .edges = recorder.sweep.direction}));
      results.push_back(ReadHere(recorder, targets.back()));
    }
    intersection.reductions.push_back(
        {accumulator.reducer, *std::exchange(accumulator.common_terms, {}), accumulator.where});
    TakeIn(recorder, accumulator.reducer, accumulator.edge_terms, results);
  }
  if (targets.empty()) recorder.Fail("this loop has no effect; call Reduce(term, reduction) in it");
  recorder.AddStep(ir::Errand{std::move(intersection), recorder.sweep.direction, targets, recorder.Line()});
}

void CollectEdgeTerms(Recorder& recorder) {
  auto& reductions = recorder.sweep.edge_reductions;
  for (Accumulator& accumulator : recorder.accumulators) {
    if (accumulator.owner == Owner::kEdge && !accumulator.has_common_terms && !accumulator.only_names_function)
      Fail(accumulator.where,
           "a reduction declared in an edge loop would start again at every edge; declare it before the loop");
    if (!accumulator.edge_terms || accumulator.owner == Owner::kEdge) continue;
    Nodes results = *std::exchange(accumulator.edge_terms, {});
    if (!accumulator.is_tally) {
      reductions.push_back({accumulator.reducer, results, accumulator.where});
      for (uint32_t i = 0; i < results.size(); ++i)
        results[i] = recorder.Leaf(Op::kReduced, FieldType(recorder, accumulator, i), reductions.size() - 1, i);
    }
    TakeIn(recorder, accumulator.reducer, accumulator.vertex_terms, results);
  }
}

void LandArrivals(Recorder& recorder) {
  std::vector<ir::Update>& updates = recorder.sweep.updates;
  for (const auto& [index, properties, totals] : recorder.sweep.arrivals) {
    const Accumulator& function = recorder.accumulators[index];
    const auto value_of = [&](ir::PropertyId property) -> NodeId& {
      const auto update = std::ranges::find(updates, property, &ir::Update::property);
      return (update != updates.end() ? *update
                                      : updates.emplace_back(property, ReadHere(recorder, property), function.where))
          .value;
    };
    Nodes before;
    for (const ir::PropertyId property : properties)
      before.push_back(AsTerm(recorder, function, before.size(), value_of(property)));
    Nodes after = Combined(recorder, function.reducer, before, totals);
    for (NodeId& field : after) field = AsResult(recorder, function, field);
    // Even the identity would turn a float's -0 to +0, or a NaN to another, at a vertex that was sent nothing.
    if (const ir::Type type = recorder[after[0]].type; after.size() == 1 && IsFloat(type)) {
      const NodeId is_idle = recorder.Apply(Op::kEqual, ir::kBool, {totals[0], Identity(recorder, function, 0)});
      after[0] = recorder.Apply(Op::kSelect, type, {is_idle, value_of(properties[0]), after[0]});
    }
    for (size_t i = 0; i < after.size(); ++i) value_of(properties[i]) = after[i];
  }
}

void AddSweep(Recorder& recorder, ScopeId vertex_loop) {
  ir::Sweep sweep = recorder.sweep;
  std::vector<std::pair<const Accumulator*, std::vector<ir::VariableId>>> partial;
  for (Accumulator& accumulator : recorder.accumulators) {
    if (accumulator.owner != Owner::kGraph || !accumulator.vertex_terms) continue;
    std::vector<ir::VariableId> targets = accumulator.variables;
    if (IsFresh(recorder, accumulator)) {
      const auto [first, last] = accumulator.identity_steps;
      for (size_t step = first; step < last; ++step) recorder.draft.steps[step].action = std::monostate();
    } else {
      for (size_t i = 0; i < targets.size(); ++i)
        targets[i] = recorder.AddVariable("part", FieldType(recorder, accumulator, i));
      partial.emplace_back(&accumulator, targets);
    }
    sweep.global_reductions.push_back(
        {accumulator.reducer, *std::exchange(accumulator.vertex_terms, {}), targets, accumulator.where});
    accumulator.was_fed = true;
  }
  const bool has_effect = !sweep.updates.empty() || !sweep.edge_updates.empty() || !sweep.global_reductions.empty();
  if (!has_effect && !recorder.sweep.has_stored) {
    recorder.Fail(
        "this vertex loop is missing an update, so it has no effect; store a result with "
        "UpdateVertex(property[v], value), or Reduce into a reduction declared before the loop");
  }
  // The loops over elements have made the reductions of Vectors.
  const auto is_of_elements = [&](const ir::EdgeReduction& reduction) {
    return ReachOf(recorder, reduction.terms).elements;
  };
  if (std::ranges::any_of(sweep.edge_reductions, is_of_elements))
    recorder.Reenter(vertex_loop, [&] { sweep = WithEdgeReductions(recorder, sweep); });
  if (has_effect) recorder.draft.steps.push_back({vertex_loop, std::move(sweep)});
  recorder.sweep = {};
  for (auto& [property, temporary] : recorder.draft.temporaries) temporary.is_in_use = false;
  for (const auto& [accumulator, parts] : partial) AccumulateAfterSweep(recorder, *accumulator, parts);
}

void CheckAccumulatorsUsed(const Recorder& recorder) {
  // The fields of one built-in reduction are accumulators declared on one line, and using any of them will do.
  std::set<std::string> read_lines;
  for (const Accumulator& accumulator : recorder.accumulators) {
    if (accumulator.last_read) read_lines.insert(ToString(accumulator.where));
  }
  for (const Accumulator& accumulator : recorder.accumulators) {
    if (accumulator.only_names_function) continue;
    if (!accumulator.was_fed) {
      Fail(accumulator.where, "this reduction is never given a term; call Reduce(term, reduction), or remove it");
    }
    if (accumulator.owner != Owner::kGraph && !read_lines.contains(ToString(accumulator.where))) {
      Fail(accumulator.where,
           "this reduction's result is never used, so an update is missing; store it with "
           "UpdateVertex(property[v], value), or remove it");
    }
  }
}

}  // namespace edgemill::dsl
