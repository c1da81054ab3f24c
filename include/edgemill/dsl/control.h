// Variables, conditions and the loops that the accelerator's controller runs.
#pragma once

#include "edgemill/dsl/declarations.h"

namespace edgemill {
namespace dsl {

// Binds each field to a new variable that starts with the field's value.
void DeclareVariable(const Fields& fields, Place place);

// One property, or several in braces.
struct PropertySet {
  template <typename... Types>
  PropertySet(const Property<Types>&... members) : properties{Entries(members)...} {}

  std::vector<Entries> properties;
};

// A loop's body takes the iteration number or nothing.
template <typename Body>
auto RunTrip(Body& body, [[maybe_unused]] const UInt<32>& iteration) {
  if constexpr (std::invocable<Body&, UInt<32>>) {
    return body(iteration);
  } else {
    return body();
  }
}

// The body returns the condition that ends the loop, if there is one. The result says whether it was met.
using Trip = std::function<std::optional<Bool>(const UInt<32>& iteration)>;
Bool RecordLoop(const std::optional<Operand>& count, const PropertySet& stable, const Trip& trip, Place place);

template <typename Body>
Trip PlainTrip(Body& body) {
  return [&](const UInt<32>& iteration) {
    static_assert(std::is_void_v<decltype(RunTrip(body, iteration))>,
                  "this loop's body returns nothing; to stop on a condition, use RepeatUntil");
    RunTrip(body, iteration);
    return std::nullopt;
  };
}

template <typename Body>
Trip TestedTrip(Body& body, Place place) {
  return [&body, place](const UInt<32>& iteration) {
    static_assert(!std::is_void_v<decltype(RunTrip(body, iteration))>,
                  "the body of RepeatUntil must return the Bool that ends the loop");
    return Bool(RunTrip(body, iteration), place);
  };
}

}  // namespace dsl

// A value that can be assigned in one loop and read in the next trip, or after the loop.
template <typename T>
class Variable : public T {
 public:
  using Holds = T;

  Variable(const T& initial = {}, dsl::Place place = dsl::Place::current()) : T(initial) {
    dsl::DeclareVariable(FieldList::Of<T>(*this), place);
  }
  template <dsl::OperandLike From>
  Variable(const From& initial, dsl::Place place = dsl::Place::current())
      : Variable(static_cast<const T&>(T(initial, place)), place) {}
  Variable(const Variable& other, dsl::Place place = dsl::Place::current())
      : Variable(static_cast<const T&>(other), place) {}

  Variable& operator=(const T& value) {
    T::operator=(value);
    return *this;
  }
  // Not const: that would rival the overload above when a literal is assigned.
  Variable& operator=(Variable& other) { return *this = static_cast<const T&>(other); }
};

// The updates, Reduce calls and assignments in `then` take effect only where the condition holds.
void If(const dsl::Operand& condition, const std::function<void()>& then, const std::function<void()>& otherwise = {});

// Each loop's body may take the number of trips before this one, as a UInt<32>.
template <typename Body>
void Repeat(const dsl::Operand& count, Body body, dsl::Place place = dsl::Place::current()) {
  dsl::RecordLoop(count, {}, dsl::PlainTrip(body), place);
}

// Ends after a trip whose body returns true.
template <typename Body>
void RepeatUntil(Body body, dsl::Place place = dsl::Place::current()) {
  dsl::RecordLoop({}, {}, dsl::TestedTrip(body, place), place);
}

// Also ends after `at_most` trips. Returns whether the body returned true.
template <typename Body>
Bool RepeatUntil(const dsl::Operand& at_most, Body body, dsl::Place place = dsl::Place::current()) {
  return dsl::RecordLoop(at_most, {}, dsl::TestedTrip(body, place), place);
}

// Ends after a trip in which no update changed the properties.
template <typename Body>
void RepeatUntilStable(const dsl::PropertySet& properties, Body body, dsl::Place place = dsl::Place::current()) {
  dsl::RecordLoop({}, properties, dsl::PlainTrip(body), place);
}

template <typename Body>
void RepeatUntilStable(const dsl::PropertySet& properties, const dsl::Operand& at_most, Body body,
                       dsl::Place place = dsl::Place::current()) {
  dsl::RecordLoop(at_most, properties, dsl::PlainTrip(body), place);
}

}  // namespace edgemill
