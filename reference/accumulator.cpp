#include "reference/accumulator.h"

#include <bit>

#include "ir/ops/meanings.h"
#include "ir/walk.h"
#include "reference/slack.h"

namespace edgemill::reference {
using namespace ir;
namespace {

// Hardware also combines with the identity, in empty lanes and as it drains. Under a user's function that may round.
constexpr double kIdentitySteps = 16;

int Roundings(const Expressions& expressions, const Reducer& reducer, size_t field) {
  if (!IsFloat(expressions[reducer.combine[field]].type) || !RoundsByOrder(expressions, reducer, field)) return 0;
  const auto is_operation = [&](NodeId id) { return Arity(expressions[id].op) > 0; };
  return static_cast<int>(std::ranges::count_if(expressions.Cone(reducer.combine), is_operation));
}

bool IsInfinity(Type type, Bits bits) { return (bits & ~SignBit(type)) == Largest(type); }

void InheritBlame(const Column& terms, std::span<const uint32_t> ends, size_t first, Column& total) {
  if (!terms.blamed) return;
  total.SetBlamed(true);
  for (size_t run = 0, term = 0; run < ends.size(); ++run) {
    for (; term < ends[run]; ++term) total.blame[first + run] = Worse(total.blame[first + run], terms.blame[term]);
  }
}

}  // namespace

Accumulator::Accumulator(Context& context, const EdgeReduction& reduction)
    : Accumulator(context, reduction.reducer, reduction.terms, reduction.where, context.grouping) {}

// Vertices may arrive one at a time, and their total is kept from partition to partition.
Accumulator::Accumulator(Context& context, const GlobalReduction& reduction)
    : Accumulator(context, reduction.reducer, reduction.terms, reduction.where,
                  {.wide_sums = context.grouping.wide_sums}) {}

Accumulator::Accumulator(Context& context, const Reducer& reducer, const std::vector<NodeId>& terms,
                         const SourceLine& where, Grouping grouping)
    : context_(&context), combine_(context) {
  const Expressions& expressions = context.expressions;
  fixed_depth_ = static_cast<double>(std::bit_width(grouping.edge_lanes - 1)) +
                 (grouping.partitions > 1 ? grouping.partitions : 0);
  const bool is_plain_sum = IsFloatSum(expressions, reducer) && reducer.identity[0] == 0;
  if (grouping.chains) {
    line_share_ = is_plain_sum ? grouping.chains->sum_rounding : 1;
    most_depth_ = line_share_ * grouping.chains->longest;
  } else if (!grouping.wide_sums || !is_plain_sum) {
    fixed_depth_ += 1;
    line_share_ = 1.0 / grouping.edge_lanes;
  }
  for (size_t i = 0; i < terms.size(); ++i) {
    const Node& combine = expressions[reducer.combine[i]];
    const bool can_fold = ColumnOp::CanFold(combine.op) && CombinesOnlyItself(expressions, combine, i);
    fields_.push_back({terms[i],
                       reducer.combine[i],
                       combine.type,
                       reducer.identity[i],
                       can_fold && combine.op == Op::kAdd && IsFloat(combine.type),
                       can_fold,
                       Roundings(expressions, reducer, i),
                       context.overflows.Register(combine, where, true),
                       Column(),
                       {},
                       Column(size_t{2} * kBlockRows)});
    combine_.Add(reducer.combine[i], where, true);
  }
  combine_.Prepare(kBlockRows, {});
}

void Accumulator::Start(std::span<const uint32_t> offsets) {
  counts_.resize(offsets.size() - 1);
  for (size_t total = 0; total < counts_.size(); ++total) counts_[total] = offsets[total + 1] - offsets[total];
  for (Field& field : fields_) {
    field.total.Fill(counts_.size(), field.identity);
    if (!field.is_float_sum) continue;
    field.sums.values.assign(counts_.size(), NumberValue(field.type, field.identity));
    field.sums.scaled.assign(counts_.size(), 0);
    field.sums.magnitudes.assign(counts_.size(), 0);
    field.sums.terms.assign(counts_.size(), 0);
  }
}

void Accumulator::Add(const Evaluator& terms, std::span<const uint32_t> ends, size_t first) {
  const bool all_fold = std::ranges::all_of(fields_, [&](const Field& field) {
    return field.is_float_sum || (field.can_fold && !terms[field.term].inexact && !field.total.inexact);
  });
  if (!all_fold) AddByTree(terms, ends, first);
  for (Field& field : fields_) {
    if (field.is_float_sum) {
      AddFloats(field, terms[field.term], ends, first);
    } else if (all_fold) {
      Fold(field, terms[field.term], ends, first);
    }
  }
}

void Accumulator::Finish() {
  for (Field& field : fields_) {
    if (field.is_float_sum) FinishSums(field);
  }
}

bool Accumulator::Folds() const {
  return std::ranges::all_of(fields_, [](const Field& field) {
    return field.is_float_sum || (field.can_fold && field.roundings == 0 && !field.total.inexact);
  });
}

bool Accumulator::AddsNothing(const Evaluator& terms, size_t rows) const {
  return Folds() && std::ranges::all_of(fields_, [&](const Field& field) {
           const Column& values = terms[field.term];
           // A float sum counts every term but +0.
           if (values.blamed || (field.is_float_sum ? field.identity != 0 : values.inexact)) return false;
           for (size_t row = 0; row < rows; ++row) {
             if (values.bits[row] != field.identity || values.slack[row] != 0) return false;
           }
           return true;
         });
}

// The most combinations in binary32 that lie between one term and the total, in the run that is being checked.
double Accumulator::Depth(size_t total) const {
  return std::min(most_depth_, fixed_depth_ + line_share_ * static_cast<double>(counts_[total]));
}

void Accumulator::FinishSums(Field& field) const {
  const Precision precision(field.type, context_->tolerance);
  Column& total = field.total;
  const FloatSums& sums = field.sums;
  const size_t rows = counts_.size();
  int infinite = 0;
  for (size_t row = 0; row < rows; ++row) {
    total.bits[row] = field.type == kFloat32 ? meanings::Floating<kFloat32>::Encode(sums.values[row]).bits
                                             : RoundToFloat(field.type, sums.values[row]);
    infinite |= IsInfinity(field.type, total.bits[row]) ? 1 : 0;
  }
  for (size_t row = 0; row < rows; ++row) {
    const double value = sums.values[row];
    const double inherited = total.slack[row];
    const double narrow = precision.unit * std::min(Depth(row), sums.terms[row] - 1);
    const double share = std::min(precision.share, narrow * (1 + narrow) + sums.terms[row] * DBL_EPSILON);
    const double rounded = precision.AfterRounding(value, inherited + share * (sums.magnitudes[row] + inherited));
    total.slack[row] = precision.Settle(value, sums.terms[row] > 1 ? rounded : inherited);
  }
  for (size_t row = 0; total.inexact && !total.cancels && row < rows; ++row) {
    if (std::abs(sums.values[row]) != sums.magnitudes[row]) total.cancels = true;
  }
  for (size_t row = 0; infinite != 0 && field.causes.infinity != 0 && row < rows; ++row) {
    if (!IsInfinity(field.type, total.bits[row]) || !std::isfinite(sums.scaled[row])) continue;
    total.SetBlamed(true);
    total.blame[row] = Worse(total.blame[row], {field.causes.infinity});
  }
}

void Accumulator::AddFloats(Field& field, const Column& terms, std::span<const uint32_t> ends, size_t first) const {
  InheritBlame(terms, ends, first, field.total);
  field.total.SetInexact(true);
  field.total.cancels |= terms.cancels;
  FloatSums& sums = field.sums;
  const Type type = field.type;
  for (size_t run = 0, term = 0, row = first; run < ends.size(); ++run, ++row) {
    double value = sums.values[row];
    double magnitudes = sums.magnitudes[row];
    double slack = field.total.slack[row];
    auto count = static_cast<int64_t>(ends[run] - term);
    const size_t first_term = term;
    for (const size_t end = ends[run]; term < end; ++term) {
      const double addend = NumberValue(type, terms.bits[term]);
      value += addend;
      magnitudes += std::abs(addend);
      slack += terms.slack[term];
      count -= (terms.bits[term] | std::bit_cast<Bits>(terms.slack[term])) == 0 ? 1 : 0;
    }
    for (size_t i = first_term; !std::isfinite(value) && i < term; ++i)
      sums.scaled[row] += 0x1p-64 * NumberValue(type, terms.bits[i]);
    sums.values[row] = value;
    sums.magnitudes[row] = magnitudes;
    sums.terms[row] += static_cast<double>(count);
    field.total.slack[row] = slack;
  }
}

void Accumulator::Fold(Field& field, const Column& terms, std::span<const uint32_t> ends, size_t first) {
  const Node& combine = context_->expressions[field.combine];
  if (combine.op == Op::kAdd && combine.checked)
    return AddExactly(combine.type, field.causes, terms, ends, first, field.total);
  InheritBlame(terms, ends, first, field.total);
  ColumnOp(context_->expressions, combine).Fold(terms.bits.data(), ends, &field.total.bits[first]);
}

// Any function at all: each run, led by its total, is combined in pairs until one value is left.
void Accumulator::AddByTree(const Evaluator& terms, std::span<const uint32_t> ends, size_t first) {
  std::vector<uint32_t> lengths;
  for (size_t run = 0; run < ends.size(); ++run) lengths.push_back(1 + ends[run] - (run == 0 ? 0 : ends[run - 1]));
  for (Field& field : fields_) {
    const Column& values = terms[field.term];
    Column& pending = field.pending;
    pending.SetInexact(field.roundings > 0);
    pending.SetBlamed(false);
    const Precision precision(field.type, context_->tolerance);
    for (size_t run = 0, term = 0, row = 0; run < ends.size(); ++run) {
      pending.CopyRow(row++, field.total, first + run);
      const double roundings = field.roundings * (Depth(first + run) + kIdentitySteps);
      const double share = std::min(precision.share, roundings * precision.unit);
      for (; term < ends[run]; ++term, ++row) {
        pending.CopyRow(row, values, term);
        if (share == 0) continue;
        const double value = NumberValue(field.type, values.bits[term]);
        pending.slack[row] += precision.Settle(value, share * std::abs(value));
      }
    }
  }
  while (HalveRuns(lengths)) {
  }
  for (Field& field : fields_) {
    // A float sum keeps its own wide total; these bits are for the other fields' functions to read.
    if (field.is_float_sum) std::copy_n(field.pending.bits.begin(), ends.size(), &field.total.bits[first]);
    for (size_t run = 0; !field.is_float_sum && run < ends.size(); ++run) {
      field.total.CopyRow(first + run, field.pending, run);
    }
  }
}

bool Accumulator::HalveRuns(std::vector<uint32_t>& lengths) {
  std::vector<uint32_t> pairs;
  for (uint32_t run = 0, start = 0; run < lengths.size(); start += lengths[run++]) {
    for (uint32_t i = 0; i + 1 < lengths[run]; i += 2) pairs.push_back(start + i);
  }
  if (pairs.empty()) return false;
  combine_.Run(pairs.size(), [&](const Node& leaf, Column& column) {
    column.SetInexact(false);
    column.SetBlamed(false);
    const uint32_t side = leaf.op == Op::kRight ? 1 : 0;
    for (size_t pair = 0; pair < pairs.size(); ++pair)
      column.CopyRow(pair, fields_[leaf.index].pending, pairs[pair] + side);
  });
  for (Field& field : fields_) {
    const Column& combined = combine_[field.combine];
    for (uint32_t run = 0, start = 0, row = 0, pair = 0; run < lengths.size(); start += lengths[run++]) {
      for (uint32_t i = 0; i < lengths[run] / 2; ++i) field.pending.CopyRow(row++, combined, pair++);
      if (lengths[run] % 2 != 0) field.pending.CopyRow(row++, field.pending, start + lengths[run] - 1);
    }
  }
  for (uint32_t& length : lengths) length = (length + 1) / 2;
  return true;
}

}  // namespace edgemill::reference
