#include "dsl/recording/accumulators.h"

#include <fmt/core.h>

#include <utility>

#include "dsl/recording/laws.h"
#include "dsl/recording/type_rules.h"

namespace edgemill::dsl {
namespace {

using ir::NodeId;
using ir::Op;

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
  return recorder.Enclosing(accumulator.is_global ? Scope::Kind::kVertexLoop : Scope::Kind::kEdgeLoop);
}

[[noreturn]] void FailUnfinished(const Recorder& recorder, const Accumulator& accumulator, ScopeId loop) {
  recorder.Fail(
      fmt::format("the reduction declared at {} is both read and fed in {}, and has no value until that loop "
                  "ends; read it after the loop, or copy it before",
                  ToString(accumulator.where), DescribeScope(recorder.draft.scopes[loop])));
}

void Declare(Recorder& recorder, const Fields& fields, ir::Reducer reducer) {
  Accumulator accumulator{.reducer = std::move(reducer), .where = recorder.Line(), .scope = recorder.CurrentScope()};
  accumulator.is_global = recorder.Level() != Scope::Kind::kVertexLoop;
  accumulator.identity_steps.first = recorder.draft.steps.size();
  for (uint32_t i = 0; i < fields.size(); ++i) {
    const ir::Type type = FieldType(recorder, accumulator, i);
    fields[i].value->Bind(recorder.HandleFor(type, Handle::Form::kAccumulator, recorder.accumulators.size(), i));
    if (!accumulator.is_global) continue;
    accumulator.variables.push_back(recorder.AddVariable("reduction", type));
    recorder.Initialize(accumulator.variables.back(), Identity(recorder, accumulator, i));
  }
  accumulator.identity_steps.second = recorder.draft.steps.size();
  recorder.accumulators.push_back(std::move(accumulator));
}

void RequirePlaceForReduction(const Recorder& recorder) {
  if (recorder.Level() == Scope::Kind::kEdgeLoop) {
    recorder.Fail("a reduction declared in an edge loop would start again at every edge; declare it before the loop");
  }
  if (recorder.Level() != Scope::Kind::kVertexLoop) recorder.RequireControlLevel("a reduction");
}

ir::Bits BuiltInIdentity(Op op, ir::Type type) {
  if (op == Op::kMin) return ir::Largest(type);
  if (op == Op::kMax) return ir::Smallest(type);
  return op == Op::kAnd ? ir::Mask(type.bits) : 0;
}

void Feed(Recorder& recorder, Accumulator& accumulator, Nodes terms) {
  const std::optional<ScopeId> loop = ParallelLoop(recorder, accumulator);
  if (loop && accumulator.last_read >= loop) FailUnfinished(recorder, accumulator, *loop);
  for (size_t i = 0; i < terms.size(); ++i) terms[i] = recorder.Guarded(terms[i], Identity(recorder, accumulator, i));
  const bool by_edge = recorder.Level() == Scope::Kind::kEdgeLoop;
  if (by_edge && recorder.FindLeaf(terms, [](const ir::Node& leaf) { return leaf.op == Op::kReduced; })) {
    recorder.Fail(
        "this edge loop depends on the result of an earlier one, but the edge loops of a vertex run as one "
        "sweep; split the vertex loop in two, and pass the first result on in a property");
  }
  TakeIn(recorder, accumulator.reducer, by_edge ? accumulator.edge_terms : accumulator.vertex_terms, terms);
  if (!accumulator.is_global) accumulator.was_fed = true;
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
    const ir::Type type = field.value->GetHandle().type;
    RequireDefined(recorder, op, type);
    if (overflow == Overflow::kWraps) RequireWrappable(recorder, type);
    const NodeId combine = recorder.Apply(op, type, {recorder.Leaf(Op::kLeft, type), recorder.Leaf(Op::kRight, type)},
                                          0, overflow == Overflow::kFails);
    Declare(recorder, {field}, {{combine}, {BuiltInIdentity(op, type)}});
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
  std::map<uint64_t, Nodes> terms_by_accumulator;
  for (size_t i = 0; i < terms.size(); ++i) {
    const Handle& target = targets[i].value->GetHandle();
    if (target.form != Handle::Form::kAccumulator) {
      recorder.Fail("this is a copy of a reduction, which takes no terms; pass or capture the reduction by reference");
    }
    recorder.RequireInScope(target);
    terms_by_accumulator[target.index].push_back(recorder.NodeFor(terms[i]));
  }
  for (const auto& [index, nodes] : terms_by_accumulator) Feed(recorder, recorder.accumulators[index], nodes);
}

NodeId ReadAccumulator(Recorder& recorder, Accumulator& accumulator, uint32_t field) {
  if (accumulator.edge_terms || (accumulator.is_global && accumulator.vertex_terms)) {
    FailUnfinished(recorder, accumulator, *ParallelLoop(recorder, accumulator));
  }
  accumulator.last_read = static_cast<ScopeId>(recorder.draft.scopes.size() - 1);
  if (accumulator.is_global) return recorder.ReadVariable(accumulator.variables[field]);
  return accumulator.vertex_terms ? (*accumulator.vertex_terms)[field] : Identity(recorder, accumulator, field);
}

void CollectEdgeTerms(Recorder& recorder) {
  auto& reductions = recorder.sweep.edge_reductions;
  for (Accumulator& accumulator : recorder.accumulators) {
    if (!accumulator.edge_terms) continue;
    Nodes results;
    for (uint32_t i = 0; i < accumulator.edge_terms->size(); ++i) {
      results.push_back(recorder.Leaf(Op::kReduced, FieldType(recorder, accumulator, i), reductions.size(), i));
    }
    reductions.push_back({accumulator.reducer, *std::exchange(accumulator.edge_terms, {}), accumulator.where});
    TakeIn(recorder, accumulator.reducer, accumulator.vertex_terms, results);
  }
}

void AddSweep(Recorder& recorder, ScopeId vertex_loop) {
  ir::Sweep sweep = std::exchange(recorder.sweep, {});
  std::vector<std::pair<const Accumulator*, std::vector<ir::VariableId>>> partial;
  for (Accumulator& accumulator : recorder.accumulators) {
    if (!accumulator.is_global || !accumulator.vertex_terms) continue;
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
  if (sweep.updates.empty() && sweep.global_reductions.empty()) {
    recorder.Fail(
        "this vertex loop is missing an update, so it has no effect; store a result with "
        "UpdateVertex(property[v], value), or Reduce into a reduction declared before the loop");
  }
  recorder.draft.steps.push_back({vertex_loop, std::move(sweep)});
  for (const auto& [accumulator, parts] : partial) AccumulateAfterSweep(recorder, *accumulator, parts);
}

void CheckAccumulatorsUsed(const Recorder& recorder) {
  // The fields of one built-in reduction are accumulators declared on one line, and using any of them will do.
  std::set<std::string> read_lines;
  for (const Accumulator& accumulator : recorder.accumulators) {
    if (accumulator.last_read) read_lines.insert(ToString(accumulator.where));
  }
  for (const Accumulator& accumulator : recorder.accumulators) {
    if (!accumulator.was_fed) {
      Fail(accumulator.where, "this reduction is never given a term; call Reduce(term, reduction), or remove it");
    }
    if (!accumulator.is_global && !read_lines.contains(ToString(accumulator.where))) {
      Fail(accumulator.where,
           "this reduction's result is never used, so an update is missing; store it with "
           "UpdateVertex(property[v], value), or remove it");
    }
  }
}

}  // namespace edgemill::dsl
