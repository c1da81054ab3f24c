#include "rtlgen/lowering/errand_tasks.h"

#include <fmt/core.h>

#include "ir/errands.h"
#include "ir/passes/edit.h"
#include "rtlgen/frontier/logic.h"
#include "rtlgen/lowering/packing.h"

namespace edgemill::rtlgen {
using namespace ir;

Argument::Role RoleOfVector(const Property& vector) {
  using enum Argument::Role;
  return vector.source == Property::Source::kInput ? kLoadedVector : vector.is_output ? kSavedVector : kVector;
}

class ErrandPlanner::Steps : Logic {
 public:
  Steps(ErrandPlanner& planner, const Errand& errand)
      : Logic(planner.program_.expressions), planner_(planner), errand_(errand) {}

  // An item is {entry, vertex}, and so is a word of the column that fills the table.
  void operator()(const Lookup& lookup) {
    const Type type = nodes[lookup.value].type;
    Save(kEntries, {nodes.Constant(kWord, 0), lookup.value});
    GiveItems({lookup.at, nodes.Constant(type, Absent(type))});
    Order({Unit::kTable, kEntries, errand_.edges});
    TakeResults(errand_.edges, kItems,
                [&](const Values& words) { return Values{BitsAt(nodes, words, kVertex.bits, type)}; });
  }

  void operator()(const Scatter& scatter) {
    const ReductionSlots& slots = sizes_.scattered;
    Values entry{nodes.Constant(kWord, 0)};
    for (const Field& field : slots.Fields(Form::kWide))
      entry.push_back(nodes.Constant(field.type, slots.IdentityOf(static_cast<uint32_t>(entry.size() - 1))));
    Save(kEntries, entry);
    // A term that changes nothing need not wait its turn.
    NodeId is_idle = Truth(true);
    const uint32_t first = sizes_.first_fields.at(&errand_)[0];
    for (uint32_t i = 0; i < scatter.terms.size(); ++i) {
      entry[1 + first + i] = slots.Convert(Form::kWide, nodes, first + i, scatter.terms[i]);
      is_idle = And(is_idle, Same(scatter.terms[i], Like(scatter.terms[i], scatter.reducer.identity[i])));
    }
    entry[0] = Select(is_idle, Like(scatter.at, kNoVertex), scatter.at);
    GiveItems(entry);
    Order({Unit::kTable, kEntries, errand_.edges, /*reduces=*/true});
    TakeResults({}, kEntries,
                [&](const Values& words) { return Totals(slots, words, kVertex.bits, {scatter.terms.size()}); });
  }

  // The unit takes {counts, key}, and gives {key, frequency}.
  void operator()(const Tally& tally) {
    const Type type = nodes[tally.term].type;
    Values operands{passes::CastTo(nodes, Reordered(tally.term, type, /*to_key=*/true), UIntType(sizes_.key_bits))};
    if (sizes_.is_tally_flagged) operands.push_back(tally.counts);
    GiveItems(operands);
    Order({Unit::kTally, kEntries, errand_.edges});
    TakeResults({}, kEntries, [&](const Values& words) {
      const NodeId key = BitsAt(nodes, words, kWord.bits, UIntType(type.bits));
      const NodeId term = Apply(Op::kReinterpret, type, {Reordered(key, type, /*to_key=*/false)});
      return Values{Select(Same(words[0], Like(words[0], 0)), Like(term, Largest(type)), term), words[0]};
    });
  }

  // The unit takes whether an edge is wanted, and gives {totals, it repeats}.
  void operator()(const Intersection& intersection) {
    UnitOrder order{Unit::kLists, kEntries, errand_.edges, /*reduces=*/true, intersection.theirs};
    std::map<Direction, Updates> copies;
    std::vector<size_t> sizes;
    for (const EdgeReduction& reduction : intersection.reductions) {
      uint32_t field = sizes_.first_fields.at(&errand_)[sizes.size()];
      sizes.push_back(reduction.terms.size());
      for (const NodeId term : reduction.terms) {
        const auto from_records = [&](const Node& leaf) { return FromRecords(leaf, intersection.theirs, copies); };
        order.terms.emplace_back(field++, nodes.Import(nodes, term, from_records));
      }
    }
    copies[*errand_.edges].merge(OperandUpdates({intersection.wanted}));
    for (const auto& [direction, updates] : copies) UpdateEdges(direction, updates);
    Order(std::move(order));
    TakeResults(errand_.edges, {}, [&](const Values& words) { return Totals(sizes_.common, words, 1, sizes); });
  }

  void operator()(const Repeats&) {
    Order({Unit::kLists, kEntries, errand_.edges, /*reduces=*/false, *errand_.edges});
    TakeResults(errand_.edges, {}, [&](const Values& words) { return Values{BitsAt(nodes, words, 0, kBool)}; });
  }

  void operator()(const LoadElement& load) {
    const Type type = planner_.program_.properties[load.vector].type;
    TakeResults({}, ElementOf(load.vector, load.element),
                [&](const Values& words) { return Values{BitsAt(nodes, words, 0, type)}; });
  }

  void operator()(const StoreElement& store) { Save(ElementOf(errand_.targets[0], store.element), {store.value}); }

  void operator()(const FetchEntry& fetch) {
    Order({.unit = Unit::kConstants,
           .column = {Argument::Role::kMatrix, fetch.matrix, fetch.entry},
           .fetched = fetch.variable});
  }

  std::vector<Task> tasks;

 private:
  using Form = ReductionSlots::Form;
  using Values = std::vector<NodeId>;
  using Updates = std::map<PropertyId, NodeId>;

  static constexpr Place kEntries{Argument::Role::kErrandColumn, 0}, kItems{Argument::Role::kErrandColumn, 1};

  Place ElementOf(PropertyId vector, NodeId element) const {
    return {RoleOfVector(planner_.program_.properties[vector]), vector, element};
  }

  void Order(UnitOrder order) { tasks.push_back({.sweep = {.where = errand_.where}, .order = std::move(order)}); }

  void Save(const Place& column, const Values& values) {
    tasks.push_back({.sweep = {.where = errand_.where}, .saves = column, .saved_words = AsWords(nodes, values)});
  }

  void UpdateEdges(Direction direction, const Updates& updates) {
    Sweep sweep{.direction = direction, .where = errand_.where};
    for (const auto& [property, value] : updates) sweep.edge_updates.push_back({property, value, errand_.where});
    tasks.push_back({.sweep = std::move(sweep)});
  }

  Updates OperandUpdates(const Values& values) const {
    Updates updates;
    for (int first = 0; const PropertyId word : planner_.operands_) {
      updates[word] = BitsAt(nodes, values, first, planner_.program_.properties[word].type);
      first += kWord.bits;
    }
    return updates;
  }

  void GiveItems(const Values& values) {
    if (errand_.edges) return UpdateEdges(*errand_.edges, OperandUpdates(values));
    Save(kItems, values);
  }

  // `results` gives the targets' values, from the words of these edges' records or else of the column.
  void TakeResults(std::optional<Direction> edges, const Place& column,
                   const std::function<Values(const Values&)>& results) {
    Values words;
    for (const PropertyId word : edges ? planner_.operands_ : std::vector<PropertyId>())
      words.push_back(nodes.Leaf(Op::kEdgeProperty, planner_.program_.properties[word].type, word));
    const int column_bits = kWord.bits + std::max({sizes_.entry_bits, sizes_.key_bits, kWord.bits});
    for (uint32_t word = 0; !edges && static_cast<int>(word) * kWord.bits < column_bits; ++word)
      words.push_back(nodes.Leaf(Op::kPort, kWord, 0, word));
    Updates updates;
    for (const NodeId value : results(words)) updates.emplace(errand_.targets[updates.size()], value);
    if (edges) return UpdateEdges(*edges, updates);
    tasks.push_back({.sweep = {.where = errand_.where}, .loads = column});
    for (const auto& [property, value] : updates)
      tasks.back().sweep.updates.push_back({property, value, errand_.where});
  }

  // Of the errand's reductions, which have so many fields each. The accumulator begins at bit `first`.
  Values Totals(const ReductionSlots& slots, const Values& words, int first, const std::vector<size_t>& sizes) const {
    Values all, totals;
    for (const Field& field : slots.Fields(Form::kWide)) {
      const NodeId wide = BitsAt(nodes, words, first, field.type);
      all.push_back(slots.Convert(Form::kNarrow, nodes, static_cast<uint32_t>(all.size()), wide));
      first += field.type.bits;
    }
    for (size_t i = 0; i < sizes.size(); ++i)
      std::copy_n(all.begin() + sizes_.first_fields.at(&errand_)[i], sizes[i], std::back_inserter(totals));
    return totals;
  }

  // The bits of a value as a key that orders as unsigned, or the reverse.
  NodeId Reordered(NodeId value, Type type, bool to_key) const {
    const Type plain = UIntType(type.bits);
    const NodeId bits = Apply(Op::kReinterpret, plain, {value}), sign = Like(bits, SignBit(type));
    if (!IsFloat(type)) return IsSigned(type) ? Apply(Op::kXor, plain, {bits, sign}) : bits;
    const NodeId is_low = Less(bits, sign), is_positive = to_key ? is_low : Not(is_low);
    return Apply(Op::kXor, plain, {bits, Select(is_positive, sign, Like(bits, Mask(type.bits)))});
  }

  // A common neighbour's property is that of the neighbour of the edge to it.
  NodeId FromRecords(const Node& leaf, Direction theirs, std::map<Direction, Updates>& copies) const {
    const bool is_common = leaf.op == Op::kCommonProperty;
    if (!is_common && leaf.op != Op::kOwnProperty && leaf.op != Op::kNeighborProperty && leaf.op != Op::kWeight)
      return nodes.Intern(leaf);
    const Side side = is_common ? Side::kOfVertex : static_cast<Side>(leaf.element);
    const NodeId copied = nodes.Leaf(is_common ? Op::kNeighborProperty : leaf.op, leaf.type, leaf.index);
    const auto [copy, is_new] = planner_.copies_.try_emplace(copied);
    if (is_new) copy->second = passes::AddProperty(planner_.program_, "copy", leaf.type, errand_.where);
    copies[side == Side::kOfNeighbor ? theirs : *errand_.edges][copy->second] = copied;
    return nodes.Leaf(Op::kEdgeProperty, leaf.type, copy->second, static_cast<uint32_t>(side));
  }

  ErrandPlanner& planner_;
  const Errand& errand_;
  const ErrandSizes& sizes_ = planner_.sizes_;
};

ErrandPlanner::ErrandPlanner(Program& program) : program_(program), sizes_(program) {
  for (int first = 0; first < sizes_.operand_bits; first += kWord.bits) {
    const Type type = UIntType(std::min(kWord.bits, sizes_.operand_bits - first));
    operands_.push_back(passes::AddProperty(program, fmt::format("operand{}", operands_.size()), type, {}));
  }
}

std::vector<Task> ErrandPlanner::TasksOf(const Errand& errand) {
  Steps steps(*this, errand);
  std::visit(steps, errand.kind);
  return std::move(steps.tasks);
}

}  // namespace edgemill::rtlgen
