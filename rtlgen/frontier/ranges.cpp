#include "rtlgen/frontier/ranges.h"

namespace edgemill::rtlgen {
using namespace ir;

NodeId ValueRanges::Lies(NodeId value, Range range) const {
  if (range == Range::kNumber) return Apply(Op::kEqual, kBool, {value, value});
  if (range == Range::kZeroOrOne) return Or(Same(value, Like(value, 0)), Same(value, Like(value, 1)));
  return Apply(Op::kLessEqual, kBool, {Like(value, 0), value});
}

NodeId ValueRanges::Confined(NodeId value, const std::set<Range>& ranges) const {
  return ranges.empty() ? value : Select(Lies(value, *ranges.rbegin()), value, Like(value, 0));
}

bool ValueRanges::Refute(Ranges& ranges, const auto& values) const {
  size_t dropped = 0;
  for (auto& entry : ranges)
    dropped +=
        std::erase_if(entry.second, [&](Range range) { return !trips_.Holds(Lies(values.at(entry.first), range)); });
  return dropped > 0;
}

bool ValueRanges::RefuteBy(size_t position, const Sweep& sweep) {
  const SymbolicSweep symbolic(nodes, sweep);
  const SymbolicState state{trips_.AnyVariables(), AnyVertex()};
  bool refuted = false;
  for (const NodeList& total : {symbolic.Nothing(), symbolic.Terms(state, AnyVertex()),
                                symbolic.Combine(AnyTotal(position), AnyTotal(position))})
    refuted |= Refute(totals_.at(position), total);
  return Refute(properties_, symbolic.After(state, AnyTotal(position)).properties) || refuted;
}

// Supposes every range, and drops those that the others cannot uphold, until the rest uphold each other.
ValueRanges::ValueRanges(const Trips& trips) : Logic(trips.symbols.nodes), trips_(trips) {
  const std::set<Range> all{Range::kNumber, Range::kFromZero};
  const passes::Values at_first = trips.FirstAt(0).properties;
  for (const auto& [property, value] : at_first) {
    if (IsFloat(nodes[value].type)) properties_[property] = all;
    if (IsInteger(nodes[value].type)) properties_[property] = {Range::kZeroOrOne};
  }
  Refute(properties_, at_first);
  std::map<size_t, const Sweep*> sweeps;
  for (size_t position = 0; position < trips.body.size(); ++position) {
    const auto* sweep = std::get_if<Sweep>(&trips.body[position].action);
    if (sweep == nullptr) continue;
    sweeps[position] = sweep;
    Ranges& fields = totals_[position];
    for (uint32_t field = 0; const NodeId identity : SymbolicSweep(nodes, *sweep).Nothing())
      fields[field++] = IsFloat(nodes[identity].type) ? all : std::set<Range>();
  }
  for (bool refuted = true; refuted;) {
    refuted = false;
    for (const auto& [position, sweep] : sweeps) refuted |= RefuteBy(position, *sweep);
  }
}

SymbolicVertex ValueRanges::AnyVertex() const {
  SymbolicVertex vertex = trips_.symbols.AnyVertex();
  for (const auto& [property, ranges] : properties_)
    vertex.properties[property] = Confined(vertex.properties[property], ranges);
  return vertex;
}

NodeList ValueRanges::AnyTotal(size_t position) const {
  NodeList total =
      trips_.symbols.AnyLike(SymbolicSweep(nodes, std::get<Sweep>(trips_.body[position].action)).Nothing());
  for (const auto& [field, ranges] : totals_.at(position)) total[field] = Confined(total[field], ranges);
  return total;
}

}  // namespace edgemill::rtlgen
