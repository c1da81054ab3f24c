#include "dsl/recording/recorder.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "dsl/recording/accumulators.h"
#include "edgemill/support/error.h"
#include "ir/evaluate.h"
#include "ir/size_limits.h"

namespace edgemill::dsl {
namespace {

using ir::NodeId;
using ir::Op;

thread_local Recorder* active_recorder = nullptr;
std::atomic<uint32_t> recordings = 0;

constexpr std::string_view kNotRecording =
    "hardware values exist only while a program is being described; move this into the function Describe";

}  // namespace

ir::Direction DirectionOf(EdgeSet edges) {
  if (edges == AllEdges) return ir::Direction::kBoth;
  return edges == OutEdges ? ir::Direction::kOut : ir::Direction::kIn;
}

ir::SourceLine LineOf(Place place) {
  const std::string_view path = place.file_name();
  return {std::string(path.substr(path.rfind('/') + 1)), place.line()};
}

void Fail(const ir::SourceLine& where, std::string_view message) {
  throw UserError(fmt::format("{}: {}", ToString(where), message));
}

std::string DescribeScope(const Scope& scope) {
  // In the order of Scope::Kind.
  static constexpr std::array kNames{"program",
                                     "loop",
                                     "vertex loop",
                                     "edge loop",
                                     "If",
                                     "initial value",
                                     "reduction function",
                                     "loop over common neighbours",
                                     "function of the Fold"};
  return fmt::format("the {} at {}", kNames.at(static_cast<size_t>(scope.kind)), ToString(scope.where));
}

Recorder::Recorder(std::string name) : outer_(std::exchange(active_recorder, this)), serial_(++recordings) {
  line_.file = name;
  draft.program.name = std::move(name);
}

Recorder::~Recorder() { active_recorder = outer_; }

Recorder* Recorder::Active() { return active_recorder; }

Recorder& Recorder::At(Place place) {
  if (active_recorder == nullptr) dsl::Fail(LineOf(place), kNotRecording);
  active_recorder->line_ = LineOf(place);
  return *active_recorder;
}

Recorder& Recorder::Current() {
  if (active_recorder == nullptr) throw UserError(std::string(kNotRecording));
  return *active_recorder;
}

void Recorder::Fail(std::string_view message) const { dsl::Fail(line_, message); }

NodeId Recorder::Append(ir::Node node) {
  node.where = line_;
  return Copy(node, node.operands);
}

NodeId Recorder::Copy(ir::Node node, std::array<NodeId, 3> operands) {
  // The finished program is measured exactly. This stops an endless one at its line, and allows for repeats.
  constexpr size_t kRepeats = 5;
  const ir::Program& so_far = draft.program;
  if (const auto why = ir::WhyTooLarge({so_far.expressions.Nodes().size() / kRepeats, so_far.properties.size(),
                                        so_far.variables.size(), draft.steps.size() / kRepeats}))
    Fail(*why);
  node.operands = operands;
  draft.moments.push_back(Now());
  return draft.program.expressions.Append(std::move(node));
}

NodeId Recorder::Constant(ir::Type type, ir::Bits bits) { return Leaf(Op::kConstant, type, bits); }

NodeId Recorder::Leaf(Op op, ir::Type type, uint64_t index, uint32_t element) {
  return Append({.op = op, .type = type, .index = index, .element = element});
}

NodeId Recorder::Apply(Op op, ir::Type type, std::array<NodeId, 3> operands, uint64_t index, bool checked) {
  const ir::Node node{
      .op = op, .type = type, .operands = operands, .index = index, .checked = checked && ir::CanOverflow(op)};
  const auto is_constant = [&](NodeId id) { return (*this)[id].op == Op::kConstant; };
  if (op == Op::kSelect && is_constant(operands[0])) return operands[(*this)[operands[0]].index != 0 ? 1 : 2];
  if (!std::ranges::all_of(node.Operands(), is_constant)) return Append(node);
  std::array<ir::Bits, 3> values{};
  for (int i = 0; i < ir::Arity(op); ++i) values[i] = (*this)[operands[i]].index;
  bool wraps = false;
  const ir::Bits result = ir::EvaluateOp(draft.program.expressions, node, values, &wraps);
  return node.checked && wraps ? Append(node) : Constant(type, result);
}

std::optional<ir::Node> Recorder::FindLeaf(const Nodes& roots, const std::function<bool(const ir::Node&)>& test) const {
  for (const NodeId id : draft.program.expressions.Cone(roots)) {
    if (ir::Arity((*this)[id].op) == 0 && test((*this)[id])) return (*this)[id];
  }
  return std::nullopt;
}

NodeId Recorder::Guarded(NodeId value, NodeId otherwise) {
  const std::optional<NodeId> guard = draft.scopes[scope_].guard;
  return guard ? Apply(Op::kSelect, (*this)[value].type, {*guard, value, otherwise}) : value;
}

Handle Recorder::HandleFor(NodeId node) const {
  const ir::Node& found = (*this)[node];
  if (found.op == Op::kConstant) return {.type = found.type, .index = found.index};
  return HandleFor(found.type, Handle::Form::kNode, ir::Index(node));
}

Handle Recorder::HandleFor(ir::Type type, Handle::Form form, uint64_t index, uint32_t field) const {
  return {type, form, index, field, serial_, scope_};
}

Values Recorder::ValuesFor(const Nodes& nodes) const {
  Values values;
  for (const NodeId node : nodes) values.emplace_back(HandleFor(node));
  return values;
}

NodeId Recorder::NodeFor(const Value& value) {
  const Handle& handle = value.GetHandle();
  if (handle.form == Handle::Form::kConstant) return Constant(handle.type, handle.index);
  RequireInScope(handle);
  if (handle.form == Handle::Form::kVariable) return ReadVariable(static_cast<ir::VariableId>(handle.index));
  if (handle.form == Handle::Form::kAccumulator)
    return ReadAccumulator(*this, accumulators[handle.index], handle.field);
  return static_cast<NodeId>(handle.index);
}

Nodes Recorder::NodesFor(const Values& values) {
  Nodes nodes;
  for (const Value& value : values) nodes.push_back(NodeFor(value));
  return nodes;
}

Entries Recorder::EntriesFor(size_t first, size_t count) const {
  return {serial_, static_cast<uint32_t>(first), static_cast<uint32_t>(count)};
}

void Recorder::RequireOwn(uint32_t recording) const {
  if (recording != serial_) Fail("this belongs to another program; declare it again in this one");
}

void Recorder::RequireInScope(const Handle& handle) const {
  RequireOwn(handle.recording);
  const Scope& scope = draft.scopes[handle.scope];
  if (scope.is_open) return;
  Fail(
      fmt::format("a value escapes {}, outside which it has no meaning; carry it out with Reduce, UpdateVertex or a "
                  "Variable declared before it",
                  DescribeScope(scope)));
}

Scope::Kind Recorder::Level() const {
  ScopeId scope = scope_;
  while (draft.scopes[scope].kind == Scope::Kind::kCondition) scope = draft.scopes[scope].parent;
  return draft.scopes[scope].kind;
}

std::optional<ScopeId> Recorder::Enclosing(Scope::Kind kind) const {
  for (ScopeId scope = scope_; scope != 0; scope = draft.scopes[scope].parent) {
    if (draft.scopes[scope].kind == kind) return scope;
  }
  return std::nullopt;
}

ScopeId Recorder::Within(Scope::Kind kind, const std::function<void()>& body, std::optional<NodeId> condition) {
  std::optional<NodeId> guard = draft.scopes[scope_].guard;
  if (condition) guard = guard ? Apply(Op::kAnd, ir::kBool, {*guard, *condition}) : *condition;
  const auto inner = static_cast<ScopeId>(draft.scopes.size());
  draft.scopes.push_back({.kind = kind, .parent = scope_, .where = line_, .guard = guard});
  scope_ = inner;
  body();
  Scope& scope = draft.scopes[inner];
  scope.is_open = false;
  scope.end = draft.steps.size();
  scope_ = scope.parent;
  line_ = scope.where;
  return inner;
}

void Recorder::Reenter(ScopeId scope, const std::function<void()>& body) {
  const ScopeId current = std::exchange(scope_, scope);
  body();
  scope_ = current;
}

void Recorder::RequireTopLevel(std::string_view what) const {
  if (scope_ != 0)
    Fail(fmt::format("{} at the top level; move it out of {}", what, DescribeScope(draft.scopes[scope_])));
}

void Recorder::RequireControlLevel(std::string_view what) const {
  if (Level() == Scope::Kind::kProgram || Level() == Scope::Kind::kLoop) return;
  const ScopeId inside = Enclosing(Scope::Kind::kFold).value_or(Enclosing(Scope::Kind::kVertexLoop).value_or(scope_));
  Fail(fmt::format("{} cannot be inside {}; move it before or after that", what, DescribeScope(draft.scopes[inside])));
}

void Recorder::RequireVertexLoop(std::string_view what) const {
  if (Level() == Scope::Kind::kVertexLoop || IsInEdgeLoop()) return;
  if (Level() == Scope::Kind::kFold) RequireControlLevel(what);
  Fail(fmt::format("{} belongs in a vertex loop: Foreach(ActiveVertex(graph), ...)", what));
}

void Recorder::RequireEdgeLoop(std::string_view what) const {
  if (Level() == Scope::Kind::kFold) RequireControlLevel(what);
  if (!IsInEdgeLoop()) Fail(fmt::format("{} belongs in an edge loop: Foreach(GetOffset(v), ...)", what));
}

Moment Recorder::Now() const {
  return {Enclosing(Scope::Kind::kVertexLoop).value_or(Enclosing(Scope::Kind::kLoop).value_or(0)), draft.steps.size()};
}

ir::VariableId Recorder::AddVariable(std::string_view role, ir::Type type) {
  draft.program.variables.push_back({.name = fmt::format("{}_line{}", role, line_.line), .type = type, .where = line_});
  return static_cast<ir::VariableId>(draft.program.variables.size() - 1);
}

NodeId Recorder::ReadVariable(ir::VariableId variable) {
  return Leaf(Op::kVariable, draft.program.variables[variable].type, variable);
}

void Recorder::Initialize(ir::VariableId variable, NodeId value) {
  const bool is_zero = (*this)[value].op == Op::kConstant && (*this)[value].index == 0;
  if (!is_zero || Enclosing(Scope::Kind::kLoop)) AddStep(ir::Assign{variable, value, line_});
}

void Recorder::AddDirectives(ir::Operation operation, const Directives& directives) {
  using Aspect = ir::Directive::Aspect;
  // In the order of Aspect.
  const std::array<std::optional<int>, 7> values{
      directives.parallelism, directives.width, directives.buffer_depth, directives.in_place,
      directives.skip_blocks, directives.push,  directives.skip_settled};
  for (size_t i = 0; i < values.size(); ++i) {
    if (!values[i]) continue;
    const int value = *values[i];
    const auto aspect = static_cast<Aspect>(i);
    if (aspect < Aspect::kInPlace && value < 1)
      Fail(fmt::format("a directive must be at least 1, not {}; leave it out for the default", value));
    if (aspect >= Aspect::kInPlace && (value < Off || value > Auto))
      Fail(fmt::format("a traversal's saving cannot be {}; write Off, On or Auto", value));
    draft.program.directives.push_back({operation, aspect, static_cast<uint32_t>(value), line_});
  }
}

}  // namespace edgemill::dsl
