// Vectors and matrices, which the hardware works through an element at a time: see docs/vectors.md.
#pragma once

#include "edgemill/dsl.h"

namespace edgemill {

template <dsl::ScalarType T, size_t kSize>
class Vector;

// A matrix's default entry, from its row and its column.
using MatrixDefault = std::function<double(size_t row, size_t column)>;

namespace dsl {

Entries DeclareMatrix(const std::string& name, ir::Type type, size_t rows, size_t columns, const MatrixDefault& entry,
                      Place place);
// Each of these three stands for one element after another.
Handle ElementNumber(Place place);
Handle EntryOfRow(const Entries& matrix, Place place);
Handle TimesMatrix(const Value& element, const Entries& matrix, Place place);

// Applies `step` to the total for each of so many elements from `first` on.
Values FoldElements(size_t first, size_t count, const Values& initial, const std::function<Values(const Values&)>& step,
                    Place place);

// While it lives, the elements that it has given out belong to a Map's function.
class OpenMap {
 public:
  OpenMap() = default;
  OpenMap(const OpenMap&) = delete;
  OpenMap& operator=(const OpenMap&) = delete;
  ~OpenMap();

  Handle Argument(const Value& element);

 private:
  size_t arguments_ = 0;
};

// Operators take no default arguments, but conversions do.
template <typename Of>
struct LocatedVector {
  LocatedVector(const Of& operand, Place where = Place::current()) : vector(operand), place(where) {}

  const Of& vector;
  Place place;
};

struct Elements {
  template <typename T, size_t kSize>
  static const T& Each(const Vector<T, kSize>& vector) {
    return vector.each_;
  }
};

}  // namespace dsl

// So many values at a vertex. Unlike an Array it lies in DRAM, and takes time for each element and not logic.
template <dsl::ScalarType T, size_t kSize>
class Vector {
  static_assert(kSize >= 1 && kSize <= 4096, "a Vector has 1 to 4096 elements");

 public:
  static constexpr uint32_t kElements = kSize;

  Vector() = default;
  // The same value in every element.
  template <dsl::OperandLike From>
  Vector(const From& value, dsl::Place place = dsl::Place::current()) : each_(value, place) {}

  const T operator[](dsl::Subscript at) const {
    const auto take = [&](const dsl::Values&) { return dsl::Values{each_}; };
    return dsl::Unflatten<T>(dsl::FoldElements(dsl::CheckIndex(at.index, kSize, at.place), 1, {T()}, take, at.place));
  }

 private:
  friend FieldList;
  friend dsl::Elements;

  T each_;
};

// The Vector of 0, 1, 2 and so on.
template <size_t kSize>
Vector<UInt<32>, kSize> ElementNumbers(dsl::Place place = dsl::Place::current()) {
  return UInt<32>(dsl::ElementNumber(place));
}

// The Vector of function(a[k], b[k], ...).
template <typename Function, size_t kSize, typename... Types>
auto Map(Function function, const Vector<Types, kSize>&... vectors) {
  dsl::OpenMap map;
  const auto element = function(Types(map.Argument(dsl::Elements::Each(vectors)))...);
  static_assert(dsl::ScalarType<std::remove_const_t<decltype(element)>>,
                "Map's function must return a scalar of a known type; write Float32(1), not 1");
  return Vector<std::remove_const_t<decltype(element)>, kSize>(element);
}

// Starts from `initial`, and takes total = function(total, a[k]) for each element in order; or with b[k] too.
template <typename Total, typename Function, typename A, size_t kSize>
dsl::Plain<Total> Fold(const Total& initial, Function function, const Vector<A, kSize>& a,
                       dsl::Place place = dsl::Place::current()) {
  using Plain = dsl::Plain<Total>;
  static_assert(dsl::ScalarType<Plain> || dsl::RecordType<Plain>,
                "a Fold starts from a scalar of a known type, or from a record; write Float32(0), not 0");
  const auto step = [&](const dsl::Values& total) {
    return dsl::Flatten(dsl::Convert<Plain>(function(dsl::Unflatten<Plain>(total), dsl::Elements::Each(a)), place));
  };
  return dsl::Unflatten<Plain>(dsl::FoldElements(0, kSize, dsl::Flatten<Plain>(initial), step, place));
}

template <typename Total, typename Function, typename A, typename B, size_t kSize>
dsl::Plain<Total> Fold(const Total& initial, Function function, const Vector<A, kSize>& a, const Vector<B, kSize>& b,
                       dsl::Place place = dsl::Place::current()) {
  const auto step = [&](const auto& total, const A& of_a) { return function(total, of_a, dsl::Elements::Each(b)); };
  return Fold(initial, step, a, place);
}

// Either operand may be a scalar or a literal, which stands for each element.
#define EDGEMILL_ELEMENTWISE(name)                                                               \
  template <typename T, size_t kSize>                                                            \
  Vector<T, kSize> name(const Vector<T, kSize>& a, const dsl::Operand& b) {                      \
    return name(dsl::Elements::Each(a), b);                                                      \
  }                                                                                              \
  template <typename T, size_t kSize>                                                            \
  Vector<T, kSize> name(const dsl::Operand& a, const Vector<T, kSize>& b) {                      \
    return name(T(a.As(T::kType).GetHandle()), dsl::Operand(dsl::Elements::Each(b), a.Where())); \
  }                                                                                              \
  template <typename T, size_t kSize>                                                            \
  Vector<T, kSize> name(const Vector<T, kSize>& a,                                               \
                        const dsl::LocatedVector<std::type_identity_t<Vector<T, kSize>>>& b) {   \
    return name(dsl::Elements::Each(a), dsl::Operand(dsl::Elements::Each(b.vector), b.place));   \
  }

EDGEMILL_ELEMENTWISE(operator+)
EDGEMILL_ELEMENTWISE(operator-)
EDGEMILL_ELEMENTWISE(operator*)
EDGEMILL_ELEMENTWISE(operator/)
EDGEMILL_ELEMENTWISE(Min)
EDGEMILL_ELEMENTWISE(Max)

#undef EDGEMILL_ELEMENTWISE

#define EDGEMILL_OF_EACH(name)                                                                 \
  template <typename T, size_t kSize>                                                          \
  Vector<T, kSize> name(const Vector<T, kSize>& a, dsl::Place place = dsl::Place::current()) { \
    return name(dsl::Elements::Each(a), place);                                                \
  }

EDGEMILL_OF_EACH(Abs)
EDGEMILL_OF_EACH(Sqrt)
EDGEMILL_OF_EACH(Exp)
EDGEMILL_OF_EACH(Log)

#undef EDGEMILL_OF_EACH

// The sum of the products of the elements, added in order.
template <typename T, size_t kSize>
T Dot(const Vector<T, kSize>& a, const Vector<T, kSize>& b, dsl::Place place = dsl::Place::current()) {
  const auto add = [&](const T& total, const T& x, const T& y) {
    return total + dsl::Operand(x * dsl::Operand(y, place), place);
  };
  return Fold(T(), add, a, b, place);
}

// Constants that --input NAME=FILE sets with no rebuild. One that has no default must be given.
template <dsl::ScalarType T, size_t kRows, size_t kColumns>
class Matrix {
 public:
  Matrix(Program&, const std::string& name, const MatrixDefault& entry = {}, dsl::Place place = dsl::Place::current())
      : entries_(dsl::DeclareMatrix(name, T::kType, kRows, kColumns, entry, place)) {}

  // Each element is a Dot of the vector with one column.
  friend Vector<T, kColumns> operator*(const dsl::LocatedVector<Vector<T, kRows>>& row, const Matrix& matrix) {
    return T(dsl::TimesMatrix(dsl::Elements::Each(row.vector), matrix.entries_, row.place));
  }

  // Of a matrix that has only one.
  Vector<T, kColumns> Row(dsl::Place place = dsl::Place::current()) const {
    static_assert(kRows == 1, "only a Matrix of one row reads as a Vector");
    return T(dsl::EntryOfRow(entries_, place));
  }

 private:
  dsl::Entries entries_;
};

}  // namespace edgemill
