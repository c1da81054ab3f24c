#include "rtlgen/lowering/errand_sizes.h"

#include <algorithm>

#include "ir/passes/edit.h"
#include "ir/walk.h"
#include "support/overloaded.h"

namespace edgemill::rtlgen {
using namespace ir;

ErrandSizes::ErrandSizes(const Program& program)
    : scattered(program.expressions, kFloat64), common(program.expressions, kFloat64) {
  const auto raise = [](int& bits, int needed) { bits = std::max(bits, needed); };
  const auto width = [&](NodeId value) { return program.expressions[value].type.bits; };
  const auto wide = [](const ReductionSlots& slots) { return BusWidth(slots.Fields(ReductionSlots::Form::kWide)); };
  for (const Errand* errand : Errands(program)) {
    const Overloaded note{
        [&](const Lookup& lookup) {
          raise(entry_bits, width(lookup.value));
          table_takes_records |= errand->edges.has_value();
        },
        [&](const Scatter& scatter) {
          first_fields[errand] = scattered.Allocate({scatter.reducer});
          raise(entry_bits, wide(scattered));
          table_takes_records |= errand->edges.has_value();
        },
        [&](const Tally& tally) {
          raise(key_bits, width(tally.term));
          is_tally_flagged |= passes::ConstantOf(program.expressions, tally.counts) != 1;
        },
        [&](const Intersection& intersection) {
          first_fields[errand] = common.Allocate(Reducers(intersection.reductions));
        },
        [&](const FetchEntry& fetch) { raise(constant_bits, program.matrices[fetch.matrix].type.bits); },
        [](const auto&) {}};
    std::visit(note, errand->kind);
  }
  raise(operand_bits, key_bits + (is_tally_flagged ? 1 : 0));
  if (table_takes_records) raise(operand_bits, kVertex.bits + entry_bits);
  if (ComparesLists(program)) raise(operand_bits, 1 + wide(common));
}

}  // namespace edgemill::rtlgen
