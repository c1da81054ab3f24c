#pragma once

#include "edgemill/dsl/sweeps.h"

namespace edgemill {
namespace dsl {

using Combine = std::function<Values(const Values&, const Values&)>;

// Each binds the fields to new accumulators: one a field for a built-in operation, one in all for a user's function.
void DeclareReduction(const Fields& fields, ir::Op op, Place place, Overflow overflow = Overflow::kFails);
void DeclareReduction(const Fields& fields, const Values& identity, const Combine& combine, Place place);

void RecordReduce(const Values& terms, const Fields& targets, const Directives& directives, Place place);
void RecordReduceInto(const Entries& property, const Operand& vertex, const Values& terms, const Fields& function);

struct Tallying {};
void DeclareTally(Value& reduction, Place place);
Handle ReadFrequency(const Value& reduction, Place place);

}  // namespace dsl

// Starts at its identity and takes in every term given to Reduce. Declared in a vertex loop, it belongs to that vertex;
// declared outside, to the whole graph. It reads as a T.
template <typename T>
class Reduction : public T {
 public:
  using Holds = T;

  Reduction(ir::Op op, dsl::Place place, dsl::Overflow overflow = dsl::Overflow::kFails) : T() {
    dsl::DeclareReduction(FieldList::Of<T>(*this), op, place, overflow);
  }
  Reduction(const T& identity, const dsl::Combine& combine, dsl::Place place) : T() {
    dsl::DeclareReduction(FieldList::Of<T>(*this), dsl::Flatten(identity), combine, place);
  }
  Reduction(dsl::Tallying, dsl::Place place) : T() { dsl::DeclareTally(*this, place); }

  // A copy is the result so far, and takes no terms.
  Reduction(const Reduction& other) : T(static_cast<const T&>(other)) {}
  Reduction(Reduction&& other) noexcept : T() {
    const dsl::Fields from = FieldList::Of<T>(other);
    auto next = from.begin();
    for (const dsl::Field& field : FieldList::Of<T>(*this)) field.value->Bind(next++->value->GetHandle());
  }

  template <typename From>
  void operator=(const From&) const {
    static_assert(dsl::kNever<From>, "a reduction cannot be assigned; write Reduce(term, reduction)");
  }
};

// Over a record, each of these works field by field.
template <typename T>
Reduction<T> SumOf(dsl::Place place = dsl::Place::current()) {
  return {ir::Op::kAdd, place};
}

template <typename T>
Reduction<T> WrappingSumOf(dsl::Place place = dsl::Place::current()) {
  return {ir::Op::kAdd, place, dsl::Overflow::kWraps};
}

template <typename T>
Reduction<T> MinOf(dsl::Place place = dsl::Place::current()) {
  return {ir::Op::kMin, place};
}

template <typename T>
Reduction<T> MaxOf(dsl::Place place = dsl::Place::current()) {
  return {ir::Op::kMax, place};
}

template <typename T>
Reduction<T> AndOf(dsl::Place place = dsl::Place::current()) {
  return {ir::Op::kAnd, place};
}

template <typename T>
Reduction<T> OrOf(dsl::Place place = dsl::Place::current()) {
  return {ir::Op::kOr, place};
}

// The term that a vertex's edges give most often; of several, the smallest. With no term it is the type's largest
// value.
template <dsl::ScalarType T>
Reduction<T> MostFrequentOf(dsl::Place place = dsl::Place::current()) {
  return {dsl::Tallying{}, place};
}

// How often the term of a MostFrequentOf came.
template <dsl::ScalarType T>
UInt<32> Frequency(const Reduction<T>& most_frequent, dsl::Place place = dsl::Place::current()) {
  return UInt<32>(dsl::ReadFrequency(most_frequent, place));
}

// `combine` takes two T and must be associative and commutative. It is tested on random values.
template <typename T, typename Function>
Reduction<T> ReductionOf(const std::type_identity_t<T>& identity, Function combine,
                         dsl::Place place = dsl::Place::current()) {
  const auto flat = [&](const dsl::Values& a, const dsl::Values& b) {
    return dsl::Flatten(dsl::Convert<T>(combine(dsl::Unflatten<T>(a), dsl::Unflatten<T>(b)), place));
  };
  return {identity, flat, place};
}

template <typename T>
void Reduce(const std::type_identity_t<T>& term, Reduction<T>& reduction, const Directives& directives = {},
            dsl::Place place = dsl::Place::current()) {
  dsl::RecordReduce(dsl::Flatten(term), FieldList::Of<T>(reduction), directives, place);
}

// When the vertex loop ends, after its other updates, combines the term into property[vertex] by the function of a
// reduction, as in ReduceInto(parent, root, offer, MinOf<Vertex>()). A term for NoVertex is dropped.
template <typename T>
void ReduceInto(const Property<T>& property, const dsl::Operand& vertex, const std::type_identity_t<T>& term,
                Reduction<std::type_identity_t<T>>&& function) {
  dsl::RecordReduceInto(dsl::Entries(property), vertex, dsl::Flatten(term), FieldList::Of<T>(function));
}

template <typename T, typename Term>
  requires(!requires { typename Term::Holds; })
void Reduce(Reduction<T>&, const Term&, const Directives& = {}) {
  static_assert(dsl::kNever<T>, "the term comes first; write Reduce(term, reduction)");
}

}  // namespace edgemill
