#include "edgemill/dsl/fields.h"

#include <fmt/core.h>

#include "dsl/recording/recorder.h"

namespace edgemill {

void FieldList::CheckComplete(size_t record_bytes) const {
  std::set<const dsl::Value*> members;
  for (const dsl::Field& field : fields_) members.insert(field.value);
  if (members.size() == fields_.size() && members.size() * sizeof(dsl::Value) == record_bytes) return;
  (place_ ? dsl::Recorder::At(*place_) : dsl::Recorder::Current())
      .Fail("a record's Fields must list each of its members once, and a record holds only hardware values");
}

namespace dsl {
namespace {

using ir::NodeId;
using ir::Op;

// Each bit of the index halves the candidates, from the lowest up.
NodeId SelectTree(Recorder& recorder, Nodes candidates, NodeId index) {
  const ir::Type type = recorder[candidates.front()].type;
  const ir::Type index_type = recorder[index].type;
  if (index_type == ir::kBool) return recorder.Apply(Op::kSelect, type, {index, candidates.at(1), candidates.at(0)});

  const size_t count = candidates.size();
  for (int bit = 0; bit < index_type.bits && candidates.size() > 1; ++bit) {
    const NodeId slice = recorder.Apply(Op::kSlice, ir::UIntType(1), {index}, bit);
    const NodeId is_odd = recorder.Apply(Op::kReinterpret, ir::kBool, {slice});
    Nodes halved;
    for (size_t i = 0; i < candidates.size(); i += 2) {
      const bool is_alone = i + 1 == candidates.size();
      halved.push_back(is_alone ? candidates[i]
                                : recorder.Apply(Op::kSelect, type, {is_odd, candidates[i + 1], candidates[i]}));
    }
    candidates = std::move(halved);
  }
  if (count > ir::Largest(index_type)) return candidates.front();
  const NodeId is_within = recorder.Apply(Op::kLess, ir::kBool, {index, recorder.Constant(index_type, count)});
  return recorder.Apply(Op::kSelect, type, {is_within, candidates.front(), recorder.Constant(type, 0)});
}

}  // namespace

Values Choose(const std::vector<Values>& choices, const Operand& index) {
  const ir::Type type = index.Type().value_or(ir::UIntType(32));
  const Value position = index.As(type);
  Recorder& recorder = Recorder::At(index.Where());
  if (type.kind != ir::Kind::kUInt && !(type == ir::kBool && choices.size() == 2)) {
    recorder.Fail(fmt::format("an index must be a UInt, not {}; convert it with Cast<UInt<32>>(x)", ToString(type)));
  }
  Nodes chosen;
  for (size_t field = 0; field < choices.front().size(); ++field) {
    Nodes candidates;
    for (const Values& choice : choices) candidates.push_back(recorder.NodeFor(choice[field]));
    chosen.push_back(SelectTree(recorder, candidates, recorder.NodeFor(position)));
  }
  return recorder.ValuesFor(chosen);
}

size_t CheckIndex(int64_t index, size_t size, Place place) {
  if (index >= 0 && static_cast<size_t>(index) < size) return index;
  Fail(LineOf(place), fmt::format("index {} is outside this Array, whose indices are 0 to {}", index, size - 1));
}

}  // namespace dsl
}  // namespace edgemill
