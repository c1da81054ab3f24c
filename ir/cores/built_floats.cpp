#include "ir/cores/built_floats.h"

#include "ir/floats/elementary.h"
#include "ir/floats/unpacked.h"

namespace edgemill::ir::built_floats {
namespace {

using namespace words;
using Number = Unpacked<Signal>;

// A product's flags, with these as its number.
Number ProductOf(const Number& a, const Number& b, Signal exponent, Signal significand) {
  const Signal zero = a.zero | b.zero, infinite = a.infinite | b.infinite;
  return NormaliseByOne<Signal>(
      {a.negative ^ b.negative, a.nan | b.nan | (zero & infinite), zero, infinite, exponent, significand});
}

}  // namespace

CoreId Multiply(CoreBuilder& cores, const Operands& in) {
  const Number a = Unpack(in.first, Signal(cores, in.a)), b = Unpack(in.first, Signal(cores, in.b));
  const Signal exponent = a.exponent + b.exponent + Like(a.exponent, 1);
  return Pack(in.result, ProductOf(a, b, exponent, a.significand * b.significand)).Id();
}

CoreId Divide(CoreBuilder& cores, const Operands& in) {
  const Number a = Unpack(in.first, Signal(cores, in.a));
  Number b = Unpack(in.first, Signal(cores, in.b));
  // Dividing by zero is multiplying by infinity, and the reverse.
  std::swap(b.zero, b.infinite);
  const int width = a.significand.Width() + 1;
  Signal remainder = a.significand.Resize(width), quotient = a.nan;
  for (int step = 0; step <= width; ++step) {
    const Signal difference = remainder - b.significand.Resize(width), falls_short = Top(difference);
    quotient = step == 0 ? ~falls_short : quotient.Above(~falls_short);
    remainder = Scale(falls_short.Choose(remainder, difference), 1, width);
  }
  return Pack(in.result, ProductOf(a, b, a.exponent - b.exponent, quotient.Above(remainder.Any()))).Id();
}

CoreId SquareRoot(CoreBuilder& cores, const Operands& in) {
  Number a = Unpack(in.first, Signal(cores, in.a));
  const int steps = a.significand.Width() + 1;
  const Signal even = a.exponent.Slice(0, 1).Choose(Scale(a.significand, 1, steps), a.significand.Resize(steps));
  const Signal root(cores, cores.Make(CoreKind::kRoot, steps, {Scale(even, steps, 2 * steps).Id()}));
  // A root never lies half way between two numbers, so the sticky bit can always be set.
  a.significand = root.Above(root.Constant(1, 1));
  a.exponent = Top(a.exponent).Above(Top(a.exponent, kExponentWidth - 1));
  a.nan = a.nan | (a.negative & ~a.zero);
  return Pack(in.result, a).Id();
}

CoreId Exp(CoreBuilder& cores, const Operands& in) { return words::Exp(in.first, Signal(cores, in.a)).Id(); }
CoreId Log(CoreBuilder& cores, const Operands& in) { return words::Log(in.first, Signal(cores, in.a)).Id(); }

CoreId Convert(CoreBuilder& cores, CoreId value, Type from, Type to) {
  const Signal source(cores, value);
  if (IsFloat(from)) return Pack(to, Unpack(from, source)).Id();
  const Signal negative = IsSigned(from) ? Top(source) : source.Constant(1, 0);
  return Pack(to, FromFixed(negative, NegatedIf(negative, source), from.fraction)).Id();
}

}  // namespace edgemill::ir::built_floats
