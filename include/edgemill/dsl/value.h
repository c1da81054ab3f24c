#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <source_location>
#include <type_traits>
#include <vector>

#include "edgemill/ir/op.h"
#include "edgemill/ir/type.h"

namespace edgemill::dsl {

using Place = std::source_location;

// What a value stands for in the program being recorded.
struct Handle {
  enum class Form : uint8_t { kConstant, kNode, kVariable, kAccumulator };

  ir::Type type;
  Form form = Form::kConstant;
  uint64_t index = 0;  // A constant's bits, or a position in the recorder's lists.
  uint32_t field = 0;  // Of an accumulator.
  uint32_t recording = 0;
  uint32_t scope = 0;  // The loop outside which it has no meaning.
};

// A scalar of any type. A copy of a variable or a reduction holds what that held at the time.
class Value {
 public:
  explicit Value(const Handle& handle);
  Value(const Value& other);
  Value& operator=(const Value& other);

  const Handle& GetHandle() const { return handle_; }
  // Makes this stand for something else, without the meaning of an assignment.
  void Bind(const Handle& handle) { handle_ = handle; }

 private:
  Handle handle_;
  uint32_t home_;  // The scope in which this C++ object was made.
};

using Values = std::vector<Value>;

enum class Special : uint8_t { kInfinity, kMinusInfinity, kNoVertex };

constexpr Special operator-(Special value) {
  if (value == Special::kNoVertex) return value;
  return value == Special::kInfinity ? Special::kMinusInfinity : Special::kInfinity;
}

template <typename T>
concept CppConstant = std::is_arithmetic_v<T> || std::same_as<T, Special>;

// A constant, or a choice among constants, that takes the type of whatever it meets.
class Literal {
 public:
  template <CppConstant T>
  Literal(T constant, Place place = Place::current()) : place_(place) {
    using Exact = std::conditional_t<std::same_as<T, bool> || std::same_as<T, Special>, T, long double>;
    as_ = [=](ir::Type type) { return Fit(static_cast<Exact>(constant), type, place); };
  }
  Literal(std::function<Value(ir::Type)> as, Place place) : as_(std::move(as)), place_(place) {}

  Value As(ir::Type type) const { return as_(type); }
  Place Where() const { return place_; }

 private:
  static Value Fit(bool truth, ir::Type type, Place place);
  static Value Fit(Special special, ir::Type type, Place place);
  static Value Fit(long double number, ir::Type type, Place place);

  std::function<Value(ir::Type)> as_;
  Place place_;
};

// A value or a literal, with the line that wrote it. Operators take no default arguments, but conversions do.
class Operand {
 public:
  Operand(const Value& value, Place place = Place::current());
  Operand(const Literal& literal, Place = {}) : literal_(literal), place_(literal.Where()) {}
  template <CppConstant T>
  Operand(T constant, Place place = Place::current()) : Operand(Literal(constant, place)) {}

  std::optional<ir::Type> Type() const;
  // Refuses a value of another type, and a literal that does not fit.
  Value As(ir::Type type) const;
  Place Where() const { return place_; }

 private:
  std::optional<Value> value_;
  std::optional<Literal> literal_;
  Place place_;
};

template <typename T>
concept OperandLike = CppConstant<T> || std::same_as<T, Literal> || std::derived_from<T, Value>;

// What becomes of a result that does not fit its type, if the program keeps it.
enum class Overflow : uint8_t { kFails, kWraps };

Handle Unary(ir::Op op, ir::Type result, const Value& operand, Place place, uint64_t index = 0,
             Overflow overflow = Overflow::kFails);

template <typename>
constexpr bool kNever = false;

}  // namespace edgemill::dsl

namespace edgemill {

// A value that the hardware computes. Programs name it through the aliases below.
template <ir::Type kOf>
class Scalar : public dsl::Value {
  static_assert(kOf.bits >= 1 && kOf.bits <= 64, "a number has 1 to 64 bits");
  static_assert(kOf.fraction >= 0 && kOf.fraction < kOf.bits, "Fixed<I, F> needs I >= 1, for its sign, and F >= 0");

  struct Located {
    Located(const Scalar& operand, dsl::Place where = dsl::Place::current()) : value(operand), place(where) {}

    const Scalar& value;
    dsl::Place place;
  };

 public:
  static constexpr ir::Type kType = kOf;

  // Zero, false or NoVertex.
  Scalar() : Value(dsl::Handle{.type = kOf, .index = kOf == ir::kVertex ? ir::kNoVertex : 0}) {}
  Scalar(const Scalar&) = default;
  template <dsl::OperandLike T>
  Scalar(const T& value, dsl::Place place = dsl::Place::current()) : Value(dsl::Operand(value, place).As(kOf)) {}
  explicit Scalar(const dsl::Handle& handle) : Value(handle) {}

  Scalar& operator=(const Scalar&) & = default;
  template <typename T>
  void operator=(const T&) const&& {
    static_assert(dsl::kNever<T>, "a property cannot be assigned with =; write UpdateVertex(property[v], value)");
  }

  friend Scalar operator-(const Located& a) { return Scalar(dsl::Unary(ir::Op::kNegate, kOf, a.value, a.place)); }
  friend Scalar operator~(const Located& a) { return Scalar(dsl::Unary(ir::Op::kNot, kOf, a.value, a.place)); }

  explicit operator bool() const {
    static_assert(dsl::kNever<Scalar>,
                  "C++ cannot branch on a hardware value; write Select(condition, a, b) to choose a value, "
                  "If(condition, [&] { ... }) to guard statements, or RepeatUntil to loop");
    return false;
  }
};

using Bool = Scalar<ir::kBool>;
template <int kBits>
using UInt = Scalar<ir::UIntType(kBits)>;
template <int kBits>
using Int = Scalar<ir::IntType(kBits)>;
// The integer bits include the sign.
template <int kIntegerBits, int kFractionBits>
using Fixed = Scalar<ir::FixedType(kIntegerBits, kFractionBits)>;
using Float16 = Scalar<ir::kFloat16>;
using Float32 = Scalar<ir::kFloat32>;
using Float64 = Scalar<ir::kFloat64>;
using VertexId = Scalar<ir::kVertex>;
using Vertex = VertexId;

// A number type's largest value; -Infinity is its smallest.
inline constexpr dsl::Special Infinity = dsl::Special::kInfinity;
// The absent vertex. It compares above every other.
inline constexpr dsl::Special NoVertex = dsl::Special::kNoVertex;

}  // namespace edgemill
