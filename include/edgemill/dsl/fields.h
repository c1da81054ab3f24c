#pragma once

#include <string>

#include "edgemill/dsl/value.h"

namespace edgemill {

class FieldList;

namespace dsl {

template <typename T>
concept ScalarType = std::derived_from<T, Value>;

// The Vector of <edgemill/vectors.h>.
template <typename T>
concept VectorType = requires { T::kElements; };

template <typename T>
concept RecordType = requires(T& record, FieldList& fields) { record.Fields(fields); };

// A scalar within a value. Its suffix is ".field" in a record, and empty otherwise.
struct Field {
  std::string suffix;
  Value* value;
  uint32_t elements = 0;  // Of a Vector, whose value stands for each in turn.
};

using Fields = std::vector<Field>;

}  // namespace dsl

// A struct becomes a record by listing its members:
//   void Fields(FieldList& field) { field("depth", depth); field("parent", parent); }
class FieldList {
 public:
  template <typename T>
  void operator()(const std::string& name, T& member, dsl::Place place = dsl::Place::current()) {
    place_ = place;
    for (const dsl::Field& field : Of(member))
      fields_.push_back({"." + name + field.suffix, field.value, field.elements});
  }

  template <typename T>
  static dsl::Fields Of(T& value) {
    static_assert(dsl::ScalarType<T> || dsl::RecordType<T> || dsl::VectorType<T>,
                  "this is not a hardware type; use Bool, UInt<N>, Int<N>, Fixed<I, F>, Float32, VertexId, "
                  "Array<T, N>, or a struct of these with a member void Fields(FieldList&)");
    if constexpr (dsl::RecordType<T>) {
      FieldList list;
      value.Fields(list);
      list.CheckComplete(sizeof(T));
      return list.fields_;
    } else if constexpr (dsl::ScalarType<T>) {
      return {{"", &value}};
    } else if constexpr (dsl::VectorType<T>) {
      return {{"", &value.each_, T::kElements}};
    }
    return {};
  }

 private:
  void CheckComplete(size_t record_bytes) const;

  dsl::Fields fields_;
  std::optional<dsl::Place> place_;
};

namespace dsl {

template <typename T>
Values Flatten(T value) {
  Values values;
  for (const Field& field : FieldList::Of(value)) values.push_back(*field.value);
  return values;
}

template <typename T>
T Unflatten(const Values& values) {
  T result;
  auto next = values.begin();
  for (const Field& field : FieldList::Of(result)) field.value->Bind(next++->GetHandle());
  return result;
}

// An implicit conversion, charged to the user's line.
template <typename T, typename From>
T Convert(const From& from, Place place) {
  if constexpr (ScalarType<T> || (VectorType<T> && OperandLike<From>)) {
    return T(from, place);
  } else {
    return from;
  }
}

// The type that a variable or a reduction holds; any other type is its own.
template <typename T>
struct Held {
  using Type = T;
};
template <typename T>
  requires requires { typename T::Holds; }
struct Held<T> {
  using Type = typename T::Holds;
};
template <typename T>
using Plain = typename Held<T>::Type;

// Zero bits if the index is past the end.
Values Choose(const std::vector<Values>& choices, const Operand& index);
size_t CheckIndex(int64_t index, size_t size, Place place);

// A C++ integer used as a subscript.
struct Subscript {
  template <std::integral T>
  Subscript(T position, Place where = Place::current()) : index(static_cast<int64_t>(position)), place(where) {}

  int64_t index;
  Place place;
};

// A hardware value used as a subscript.
struct HardwareSubscript : Operand {
  HardwareSubscript(const Value& value, Place place = Place::current()) : Operand(value, place) {}
};

}  // namespace dsl

// A record whose fields are numbered.
template <typename T, size_t kSize>
struct Array {
  T& operator[](dsl::Subscript at) & { return elements[dsl::CheckIndex(at.index, kSize, at.place)]; }
  const T& operator[](dsl::Subscript at) const& { return elements[dsl::CheckIndex(at.index, kSize, at.place)]; }
  const T operator[](dsl::Subscript at) const&& { return (*this)[at]; }
  const T operator[](const dsl::HardwareSubscript& index) const& {
    std::vector<dsl::Values> choices;
    for (const T& element : elements) choices.push_back(dsl::Flatten(element));
    return dsl::Unflatten<T>(dsl::Choose(choices, index));
  }

  void Fields(FieldList& field) {
    for (size_t i = 0; i < kSize; ++i) field(std::to_string(i), elements[i]);
  }

  T elements[kSize];
};

}  // namespace edgemill
