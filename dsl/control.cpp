#include "edgemill/dsl/control.h"

#include <fmt/core.h>

#include <algorithm>

#include "dsl/recording/type_rules.h"
#include "ir/verify.h"

namespace edgemill {
namespace dsl {
namespace {

using ir::NodeId;
using ir::Op;

constexpr ir::Type kCounter = UInt<32>::kType;

std::vector<ir::PropertyId> PropertyIds(const Recorder& recorder, const PropertySet& set) {
  std::set<ir::PropertyId> ids;
  for (const Entries& property : set.properties) {
    recorder.RequireOwn(property.recording);
    for (uint32_t i = 0; i < property.count; ++i) ids.insert(property.first + i);
  }
  if (std::ranges::any_of(ids, [&](ir::PropertyId id) { return recorder.draft.program.properties[id].elements != 0; }))
    recorder.Fail(
        "RepeatUntilStable cannot watch a Vector; Fold its change to a Bool, Reduce that, and use RepeatUntil");
  return {ids.begin(), ids.end()};
}

void RequireRoomToNest(const Recorder& recorder) {
  const auto is_open_loop = [](const Scope& scope) { return scope.is_open && scope.kind == Scope::Kind::kLoop; };
  if (std::ranges::count_if(recorder.draft.scopes, is_open_loop) < ir::kMaxLoopDepth) return;
  recorder.Fail(fmt::format("loops nest at most {} deep; merge some of them", ir::kMaxLoopDepth));
}

void RequireUpdatedSince(const Recorder& recorder, const Entries& property, size_t step) {
  for (uint32_t i = property.first; i < property.first + property.count; ++i) {
    const auto update = recorder.last_update.find(i);
    if (update != recorder.last_update.end() && update->second >= step) return;
  }
  const std::string& field = recorder.draft.program.properties[property.first].name;
  recorder.Fail(
      fmt::format("this loop waits for \"{0}\" to be stable but is missing an update of it; add "
                  "UpdateVertex({0}[v], value) to a vertex loop inside",
                  field.substr(0, field.find('.'))));
}

}  // namespace

void DeclareVariable(const Fields& fields, Place place) {
  Recorder& recorder = Recorder::At(place);
  // Within a vertex's work there is nothing to persist across, so it stays a plain value.
  if (recorder.Level() != Scope::Kind::kProgram && recorder.Level() != Scope::Kind::kLoop) return;
  RequireNoVector(recorder, fields, "a Variable");
  for (const Field& field : fields) {
    const ir::Type type = field.value->GetHandle().type;
    const ir::VariableId variable = recorder.AddVariable("variable", type);
    recorder.Initialize(variable, recorder.NodeFor(*field.value));
    field.value->Bind(recorder.HandleFor(type, Handle::Form::kVariable, variable));
  }
}

Bool RecordLoop(const std::optional<Operand>& count, const PropertySet& stable, const Trip& trip, Place place) {
  Recorder& recorder = Recorder::At(place);
  recorder.RequireControlLevel("a Repeat loop");
  RequireRoomToNest(recorder);
  const ir::VariableId counter = recorder.AddVariable("iteration", kCounter);
  ir::Loop loop{.counter = counter, .stable = PropertyIds(recorder, stable), .where = recorder.Line()};
  if (count) loop.count = recorder.Guarded(recorder.NodeFor(count->As(kCounter)), recorder.Constant(kCounter, 0));
  const size_t first_step = recorder.draft.steps.size();
  Recorder::At(place).AddStep(BeginLoop{loop});

  std::optional<NodeId> until;
  recorder.Within(Scope::Kind::kLoop, [&] {
    const std::optional<Bool> done = trip(UInt<32>(recorder.HandleFor(recorder.ReadVariable(counter))));
    if (done) until = recorder.Guarded(recorder.NodeFor(*done), recorder.Constant(ir::kBool, 1));
    recorder.AddStep(EndTrip{counter});
    recorder.AddStep(EndLoop{until});
  });
  if (!count && !until && stable.properties.empty()) recorder.Fail("RepeatUntilStable needs a property to watch");
  for (const Entries& property : stable.properties) RequireUpdatedSince(recorder, property, first_step);
  if (!until) return {};
  const NodeId ran =
      recorder.Apply(Op::kLess, ir::kBool, {recorder.Constant(kCounter, 0), recorder.ReadVariable(counter)});
  return Bool(recorder.HandleFor(recorder.Apply(Op::kAnd, ir::kBool, {ran, *until})));
}

}  // namespace dsl

void If(const dsl::Operand& condition, const std::function<void()>& then, const std::function<void()>& otherwise) {
  dsl::Recorder& recorder = dsl::Recorder::At(condition.Where());
  const ir::NodeId truth = recorder.NodeFor(condition.As(ir::kBool));
  recorder.Within(dsl::Scope::Kind::kCondition, then, truth);
  if (otherwise)
    recorder.Within(dsl::Scope::Kind::kCondition, otherwise, recorder.Apply(ir::Op::kNot, ir::kBool, {truth}));
}

}  // namespace edgemill
